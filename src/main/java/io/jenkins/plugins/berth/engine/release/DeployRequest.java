package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.chart.values.ValueOrigins;
import io.jenkins.plugins.berth.engine.chart.values.ValuePath;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.apply.DeployExtra;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.plan.ChartOrder;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What to install, upgrade or plan. The chart is passed beside it, because it is loaded where the operation runs. */
public final class DeployRequest implements Serializable {
    private static final long serialVersionUID = 1L;

    /** What an upgrade does with the values of the revision before it. */
    public enum PreviousValues {
        /** Helm's default: they are kept only if the request has no values at all. */
        KEEP_IF_NONE_GIVEN,
        /** {@code --reset-values}. */
        RESET,
        /** {@code --reuse-values}: the earlier chart's defaults are kept too. */
        REUSE,
        /** {@code --reset-then-reuse-values}. */
        RESET_THEN_REUSE
    }

    /** What to do with the definitions in the chart's {@code crds/} folders. They are never deleted. */
    public enum Crds {
        /** The default, as in Helm: create the missing ones on an install. An upgrade only warns of stale ones. */
        CREATE_ON_INSTALL,
        /** Create the missing ones, and warn of those that differ from the chart's. */
        CREATE,
        /** Create the missing ones and update the others. */
        UPDATE,
        SKIP
    }

    final ReleaseId release;
    final OperationOptions options;
    final Map<String, Object> values;
    final Map<String, String> secretValues;
    private final @Nullable List<String> secretPaths;
    final Map<String, String> labels;
    final PreviousValues previousValues;
    final Crds crds;
    final boolean installIfMissing;
    final boolean replace;
    final boolean createNamespace;
    final boolean takeOwnership;
    final boolean rollbackOnFailure;
    final boolean skipSchemaValidation;
    final boolean subchartNotes;

    private final transient @Nullable ValueOrigins origins;
    private final @Nullable List<Map<String, Object>> expected;

    private final @Nullable String promotedFrom;

    private DeployRequest(Builder builder) {
        promotedFrom = builder.promotedFrom;
        origins = builder.origins;
        expected = builder.expected;
        release = builder.release;
        options = builder.options;
        values = Tree.copy(builder.values);
        secretValues = new LinkedHashMap<>(builder.secretValues);
        secretPaths = List.copyOf(builder.secretPaths);
        labels = new TreeMap<>(builder.labels);
        previousValues = builder.previousValues;
        crds = builder.crds;
        installIfMissing = builder.installIfMissing;
        replace = builder.replace;
        createNamespace = builder.createNamespace;
        takeOwnership = builder.takeOwnership;
        rollbackOnFailure = builder.rollbackOnFailure;
        skipSchemaValidation = builder.skipSchemaValidation;
        subchartNotes = builder.subchartNotes;
    }

    public static Builder builder(ReleaseId release) {
        return new Builder(release);
    }

    public ReleaseId release() {
        return release;
    }

    ChartOrder orderFor(Chart chart) {
        return new ChartOrder(
                release,
                chart,
                new ChartOrder.Values(
                        values,
                        secretValues,
                        secretPaths(),
                        origins == null ? ValueOrigins.NONE : origins,
                        previousValues),
                labels,
                Objects.requireNonNullElse(promotedFrom, ""),
                crds,
                expected == null ? List.of() : expected,
                chosen(Map.of(
                        ChartOrder.Permission.INSTALL_IF_MISSING,
                        installIfMissing,
                        ChartOrder.Permission.REPLACE,
                        replace,
                        ChartOrder.Permission.REUSE_NAME,
                        options.dryRun != OperationOptions.DryRun.NONE,
                        ChartOrder.Permission.SKIP_SCHEMA_VALIDATION,
                        skipSchemaValidation,
                        ChartOrder.Permission.SUBCHART_NOTES,
                        subchartNotes)));
    }

    Set<DeployExtra> extras() {
        return chosen(Map.of(
                DeployExtra.CREATE_NAMESPACE,
                createNamespace,
                DeployExtra.TAKE_OWNERSHIP,
                takeOwnership,
                DeployExtra.UNDO_ON_FAILURE,
                rollbackOnFailure));
    }

    private static <T> Set<T> chosen(Map<T, Boolean> switches) {
        return switches.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** A request that an earlier version serialized has none. */
    private List<String> secretPaths() {
        return secretPaths == null ? List.of() : secretPaths;
    }

    Mask newMask() {
        return options.newMask().add(secretValues.values());
    }

    /** A builder that starts from this request, for adding the values that are read on an agent. */
    public Builder toBuilder() {
        Builder builder = new Builder(release)
                .options(options)
                .values(values)
                .labels(labels)
                .previousValues(previousValues)
                .crds(crds)
                .installIfMissing(installIfMissing)
                .replace(replace)
                .createNamespace(createNamespace)
                .takeOwnership(takeOwnership)
                .rollbackOnFailure(rollbackOnFailure)
                .skipSchemaValidation(skipSchemaValidation)
                .subchartNotes(subchartNotes);
        builder.secretValues.putAll(secretValues);
        builder.secretPaths.addAll(secretPaths());
        builder.origins = origins;
        builder.promotedFrom = promotedFrom;
        builder.expected = expected;
        return builder;
    }

    /** Starts with Helm's defaults. */
    public static final class Builder {

        private final ReleaseId release;
        private final Map<String, String> secretValues = new LinkedHashMap<>();
        private final Set<String> secretPaths = new LinkedHashSet<>();
        private OperationOptions options = OperationOptions.DEFAULTS;
        private Map<String, Object> values = Map.of();
        private @Nullable ValueOrigins origins;
        private @Nullable List<Map<String, Object>> expected;
        private Map<String, String> labels = Map.of();
        private PreviousValues previousValues = PreviousValues.KEEP_IF_NONE_GIVEN;
        private Crds crds = Crds.CREATE_ON_INSTALL;
        private boolean installIfMissing;
        private boolean replace;
        private boolean createNamespace;
        private boolean takeOwnership;
        private boolean rollbackOnFailure;
        private boolean skipSchemaValidation;
        private boolean subchartNotes;

        private @Nullable String promotedFrom;

        private Builder(ReleaseId release) {
            this.release = release;
        }

        public Builder options(OperationOptions value) {
            options = value;
            return this;
        }

        /** The user's values: files and {@code --set} merged, without the chart's defaults. */
        public Builder values(Map<String, Object> value) {
            values = Tree.copy(value);
            return this;
        }

        /**
         * Lets errors name the file and line of a value, which alone does not survive serialization. The secret paths of
         * {@link LoadedValues} are taken over.
         */
        public Builder origins(ValueOrigins value) {
            origins = value;
            if (value instanceof LoadedValues loaded) {
                secretPaths.addAll(loaded.secretPaths());
            }
            return this;
        }

        /**
         * Sets a value over all others and masks it, in this operation and whenever the revision is shown later.
         *
         * @param path as in {@code --set}, such as {@code database.password} or {@code env[0].value}
         */
        public Builder secretValue(String path, String secret) {
            ValuePath.parse(path);
            secretValues.put(path, secret);
            return this;
        }

        /**
         * Marks the values at and below a path as secret, in this revision and in all before it.
         *
         * @param path as in {@link #secretValue}
         */
        public Builder secretPath(String path) {
            secretPaths.add(ValuePath.parse(path).toString());
            return this;
        }

        /** Labels for the release's Secret. On an upgrade they join the earlier ones, and {@code "null"} removes one. */
        public Builder labels(Map<String, String> value) {
            for (String key : value.keySet()) {
                if (StoredRevision.HELM_LABELS.contains(key)) {
                    throw new BerthException("the label \"" + key + "\" is reserved for the release's own use");
                }
            }
            labels = Map.copyOf(value);
            return this;
        }

        /**
         * For a plan: counts the kinds of these CustomResourceDefinitions as served, since something else will have
         * applied them by the time of the deploy.
         */
        public Builder expecting(List<Map<String, Object>> definitions) {
            expected = List.copyOf(definitions);
            return this;
        }

        public Builder previousValues(PreviousValues value) {
            previousValues = value;
            return this;
        }

        public Builder crds(Crds value) {
            crds = value;
            return this;
        }

        /** {@code upgrade --install}. */
        public Builder installIfMissing(boolean value) {
            installIfMissing = value;
            return this;
        }

        /** Lets an install reuse the name of a failed or uninstalled release. */
        public Builder replace(boolean value) {
            replace = value;
            return this;
        }

        public Builder createNamespace(boolean value) {
            createNamespace = value;
            return this;
        }

        /** Adopts objects that exist already and belong to another release or to none. */
        public Builder takeOwnership(boolean value) {
            takeOwnership = value;
            return this;
        }

        /** Rolls a failed upgrade back and uninstalls a failed install. It implies waiting for readiness. */
        public Builder rollbackOnFailure(boolean value) {
            rollbackOnFailure = value;
            return this;
        }

        public Builder skipSchemaValidation(boolean value) {
            skipSchemaValidation = value;
            return this;
        }

        /** {@code --render-subchart-notes}. */
        public Builder subchartNotes(boolean value) {
            subchartNotes = value;
            return this;
        }

        Builder promotedFrom(String source) {
            promotedFrom = source;
            return this;
        }

        public DeployRequest build() {
            return new DeployRequest(this);
        }
    }
}
