package io.jenkins.plugins.berth.jenkins.release;

import hudson.Util;
import io.jenkins.plugins.berth.engine.chart.manifests.ManifestsRequest;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.part.ChartArguments;
import io.jenkins.plugins.berth.jenkins.part.DeployArguments;
import io.jenkins.plugins.berth.jenkins.part.ManifestArguments;
import io.jenkins.plugins.berth.jenkins.part.OperationArguments;
import io.jenkins.plugins.berth.jenkins.part.PostRenderArguments;
import io.jenkins.plugins.berth.jenkins.part.ReleaseArguments;
import io.jenkins.plugins.berth.jenkins.part.ReleasePlace;
import io.jenkins.plugins.berth.jenkins.part.SopsArguments;
import io.jenkins.plugins.berth.jenkins.part.ValuesArguments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;

/** What installing and planning have in common, which is every argument: a plan shows what the same call would do. */
public abstract class DeployStep extends ChartSourceStep {
    private static final long serialVersionUID = 1L;

    static final Form VALUES_FORM = DeployArguments.VALUES_FORM.fold(ValuesArguments.MORE, SopsArguments.SECRET_FILES);
    /** What follows the chart or the manifests. */
    static final Form REST = ClusterArguments.FORM
            .then(ReleaseArguments.ENVIRONMENT)
            .then(VALUES_FORM)
            .fold(ValuesArguments.MORE, SopsArguments.KEY)
            .then(PostRenderArguments.FORM)
            .then(DeployArguments.FORM);

    static final Form FORM =
            Form.of(ReleaseArguments.NAME).then(ChartArguments.FORM).then(REST);

    @DataBoundSetter
    public @Nullable Object secretValuesFiles;

    @DataBoundSetter
    public @Nullable Object sopsCredentialsId;

    @DataBoundSetter
    public @Nullable Object patches;

    @DataBoundSetter
    public @Nullable Object postRenderer;

    @DataBoundSetter
    public @Nullable Object postRendererArgs;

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

    public void setValues(Map<String, Object> values) {
        this.values = ValuesArguments.VALUES.stored(values);
    }

    @DataBoundSetter
    public void setValues(Object values) {
        setValues(ValuesArguments.VALUES.stored(values));
    }

    public List<String> getValuesFiles() {
        return valuesFiles;
    }

    public void setValuesFiles(List<String> valuesFiles) {
        this.valuesFiles = new ArrayList<>(valuesFiles);
    }

    @DataBoundSetter
    public void setValuesFiles(Object valuesFiles) {
        setValuesFiles(ValuesArguments.FILES.stored(valuesFiles));
    }

    public List<String> getSet() {
        return set;
    }

    public void setSet(List<String> set) {
        this.set = new ArrayList<>(set);
    }

    @DataBoundSetter
    public void setSet(Object set) {
        setSet(ValuesArguments.SET.stored(set));
    }

    public List<String> getSetString() {
        return setString;
    }

    public void setSetString(List<String> setString) {
        this.setString = new ArrayList<>(setString);
    }

    @DataBoundSetter
    public void setSetString(Object setString) {
        setSetString(ValuesArguments.SET_STRING.stored(setString));
    }

    public List<String> getSetJson() {
        return setJson;
    }

    public void setSetJson(List<String> setJson) {
        this.setJson = new ArrayList<>(setJson);
    }

    @DataBoundSetter
    public void setSetJson(Object setJson) {
        setSetJson(ValuesArguments.SET_JSON.stored(setJson));
    }

    public List<String> getSetFile() {
        return setFile;
    }

    public void setSetFile(List<String> setFile) {
        this.setFile = new ArrayList<>(setFile);
    }

    @DataBoundSetter
    public void setSetFile(Object setFile) {
        setSetFile(ValuesArguments.SET_FILE.stored(setFile));
    }

    public Map<String, String> getSecretValues() {
        return secretValues;
    }

    public void setSecretValues(Map<String, String> secretValues) {
        this.secretValues = new LinkedHashMap<>(secretValues);
    }

    @DataBoundSetter
    public void setSecretValues(Object secretValues) {
        setSecretValues(ValuesArguments.SECRETS.stored(secretValues));
    }

    public Map<String, String> getLabels() {
        return labels;
    }

    public void setLabels(Map<String, String> labels) {
        this.labels = new LinkedHashMap<>(labels);
    }

    @DataBoundSetter
    public void setLabels(Object labels) {
        setLabels(DeployArguments.LABELS.stored(labels));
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

    static DeployOrder order(Build build) throws IOException, InterruptedException {
        OperationOptions.Builder options = OperationArguments.options(build);
        ChartRequest chart = ChartArguments.request(build, options::mask);
        return order(build, ReleasePlace.of(build), chart, options);
    }

    static DeployOrder order(Build build, ReleasePlace place, ChartRequest chart, OperationOptions.Builder options)
            throws IOException, InterruptedException {
        Connection connection = place.connection();
        DeployRequest.Builder request = DeployArguments.request(build, ReleaseArguments.release(build, place), options);
        return new DeployOrder(
                connection,
                chart,
                SopsArguments.withSecretFiles(build, ValuesArguments.values(build))
                        .build(),
                PostRenderArguments.request(build),
                SopsArguments.keys(build),
                request.build());
    }

    static ManifestsOrder manifestsOrder(Build build) throws IOException, InterruptedException {
        ManifestsRequest manifests = ManifestArguments.request(build);
        ReleasePlace place = ReleasePlace.of(build);
        DeployRequest.Builder request = DeployArguments.request(
                build, ReleaseArguments.release(build, place), OperationArguments.options(build));
        return new ManifestsOrder(
                place.connection(),
                manifests,
                PostRenderArguments.request(build),
                SopsArguments.keys(build),
                request.build());
    }
}
