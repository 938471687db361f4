package io.jenkins.plugins.berth.jenkins.release;

import hudson.Util;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.jenkins.cluster.BuildCredentials;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;

/** What installing and planning have in common, which is every argument: a plan shows what the same call would do. */
public abstract class DeployStep extends ChartSourceStep {
    private static final long serialVersionUID = 1L;

    private Map<String, Object> values = new LinkedHashMap<>();
    private List<String> valuesFiles = new ArrayList<>();
    private List<String> set = new ArrayList<>();
    private List<String> setString = new ArrayList<>();
    private List<String> setJson = new ArrayList<>();
    private List<String> setFile = new ArrayList<>();
    private Map<String, String> secretValues = new LinkedHashMap<>();
    private Map<String, String> labels = new LinkedHashMap<>();
    private @Nullable String previousValues;
    private @Nullable String crds;
    private boolean createNamespace;
    private boolean rollbackOnFailure;
    private boolean takeOwnership;
    private boolean skipSchemaValidation;
    private boolean subchartNotes;

    DeployStep(@Nullable String name, @Nullable String chart) {
        super(name, chart);
    }

    public Map<String, Object> getValues() {
        return values;
    }

    /** Copies them, since a Pipeline's parallel branches may go on changing the map. */
    @DataBoundSetter
    public void setValues(Map<String, Object> values) {
        this.values =
                UserValues.builder().literal(values).build().load(Path.of("")).values();
    }

    public List<String> getValuesFiles() {
        return valuesFiles;
    }

    @DataBoundSetter
    public void setValuesFiles(List<String> valuesFiles) {
        this.valuesFiles = new ArrayList<>(valuesFiles);
    }

    public List<String> getSet() {
        return set;
    }

    @DataBoundSetter
    public void setSet(List<String> set) {
        this.set = new ArrayList<>(set);
    }

    public List<String> getSetString() {
        return setString;
    }

    @DataBoundSetter
    public void setSetString(List<String> setString) {
        this.setString = new ArrayList<>(setString);
    }

    public List<String> getSetJson() {
        return setJson;
    }

    @DataBoundSetter
    public void setSetJson(List<String> setJson) {
        this.setJson = new ArrayList<>(setJson);
    }

    public List<String> getSetFile() {
        return setFile;
    }

    @DataBoundSetter
    public void setSetFile(List<String> setFile) {
        this.setFile = new ArrayList<>(setFile);
    }

    public Map<String, String> getSecretValues() {
        return secretValues;
    }

    @DataBoundSetter
    public void setSecretValues(Map<String, String> secretValues) {
        this.secretValues = new LinkedHashMap<>(secretValues);
    }

    public Map<String, String> getLabels() {
        return labels;
    }

    @DataBoundSetter
    public void setLabels(Map<String, String> labels) {
        this.labels = new LinkedHashMap<>(labels);
    }

    public @Nullable String getPreviousValues() {
        return previousValues;
    }

    @DataBoundSetter
    public void setPreviousValues(@Nullable String previousValues) {
        this.previousValues = Util.fixEmptyAndTrim(previousValues);
    }

    public @Nullable String getCrds() {
        return crds;
    }

    @DataBoundSetter
    public void setCrds(@Nullable String crds) {
        this.crds = Util.fixEmptyAndTrim(crds);
    }

    public boolean isCreateNamespace() {
        return createNamespace;
    }

    @DataBoundSetter
    public void setCreateNamespace(boolean createNamespace) {
        this.createNamespace = createNamespace;
    }

    public boolean isRollbackOnFailure() {
        return rollbackOnFailure;
    }

    @DataBoundSetter
    public void setRollbackOnFailure(boolean rollbackOnFailure) {
        this.rollbackOnFailure = rollbackOnFailure;
    }

    public boolean isTakeOwnership() {
        return takeOwnership;
    }

    @DataBoundSetter
    public void setTakeOwnership(boolean takeOwnership) {
        this.takeOwnership = takeOwnership;
    }

    public boolean isSkipSchemaValidation() {
        return skipSchemaValidation;
    }

    @DataBoundSetter
    public void setSkipSchemaValidation(boolean skipSchemaValidation) {
        this.skipSchemaValidation = skipSchemaValidation;
    }

    public boolean isSubchartNotes() {
        return subchartNotes;
    }

    @DataBoundSetter
    public void setSubchartNotes(boolean subchartNotes) {
        this.subchartNotes = subchartNotes;
    }

    final DeployOrder order(Build build, String planToken) throws IOException, InterruptedException {
        OperationOptions.Builder options = options(build).planToken(planToken);
        ChartRequest chart = chartRequest(build, options);
        Connection connection = connection(build);
        Map<String, String> expandedLabels = new LinkedHashMap<>(labels);
        expandedLabels.replaceAll((key, value) -> build.expand(value));
        DeployRequest.Builder request = DeployRequest.builder(release(build, connection))
                .options(options.build())
                .installIfMissing(true)
                .labels(expandedLabels)
                .createNamespace(createNamespace)
                .rollbackOnFailure(rollbackOnFailure)
                .takeOwnership(takeOwnership)
                .skipSchemaValidation(skipSchemaValidation)
                .subchartNotes(subchartNotes);
        if (previousValues != null) {
            request.previousValues(
                    Arguments.choice("previousValues", previousValues, DeployRequest.PreviousValues.class));
        }
        if (crds != null) {
            request.crds(Arguments.choice("crds", crds, DeployRequest.Crds.class));
        }
        for (Map.Entry<String, String> secret : secretValues.entrySet()) {
            request.secretValue(
                    secret.getKey(), BuildCredentials.secretOf(BuildCredentials.find(build.run(), secret.getValue())));
        }
        return new DeployOrder(connection, chart, userValues(build), request.build());
    }

    private UserValues userValues(Build build) {
        UserValues.Builder all =
                UserValues.builder().literal(Tree.of(expanded(values, build)).map());
        valuesFiles.stream().map(build::expand).forEach(all::file);
        set.stream().map(build::expand).forEach(all::set);
        setString.stream().map(build::expand).forEach(all::setString);
        setJson.stream().map(build::expand).forEach(all::setJson);
        setFile.stream().map(build::expand).forEach(all::setFile);
        return all.build();
    }

    /** Expands each text by itself, so that a variable's content cannot add keys. */
    private static @Nullable Object expanded(@Nullable Object value, Build build) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(key, expanded(item, build)));
            return copy;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(item -> expanded(item, build)).toList();
        }
        return value instanceof String text ? build.expand(text) : value;
    }
}
