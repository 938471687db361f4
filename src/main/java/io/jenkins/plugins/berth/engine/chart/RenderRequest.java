package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.chart.values.ValueOrigins;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A chart, and all else that decides what it renders to. Immutable. */
public final class RenderRequest {
    final Chart chart;
    final String releaseName;
    final String namespace;
    final int revision;
    final boolean upgrade;
    final Map<String, Object> values;
    final ValueOrigins origins;
    final Capabilities capabilities;
    final ClusterLookup lookup;
    final boolean skipSchemaValidation;
    final boolean subchartNotes;
    final @Nullable Clock clock;

    private RenderRequest(Builder builder) {
        chart = builder.chart;
        releaseName = builder.releaseName;
        namespace = builder.namespace;
        revision = builder.revision;
        upgrade = builder.upgrade;
        values = Tree.copy(builder.values);
        origins = builder.origins;
        capabilities = builder.capabilities;
        lookup = builder.lookup;
        skipSchemaValidation = builder.skipSchemaValidation;
        subchartNotes = builder.subchartNotes;
        clock = builder.clock;
    }

    /** Starts from what {@code helm template} assumes: a first install in the namespace "default", and no cluster. */
    public static Builder of(String releaseName, Chart chart) {
        return new Builder(releaseName, chart);
    }

    /** The options of a render. */
    public static final class Builder {
        private final String releaseName;
        private final Chart chart;
        private String namespace = "default";
        private int revision = 1;
        private boolean upgrade;
        private Map<String, Object> values = Map.of();
        private ValueOrigins origins = ValueOrigins.NONE;
        private Capabilities capabilities = Capabilities.DEFAULT;
        private ClusterLookup lookup = ClusterLookup.NONE;
        private boolean skipSchemaValidation;
        private boolean subchartNotes;
        private @Nullable Clock clock;

        private Builder(String releaseName, Chart chart) {
            this.releaseName = releaseName;
            this.chart = chart;
        }

        public Builder namespace(String namespace) {
            this.namespace = namespace;
            return this;
        }

        public Builder revision(int revision) {
            this.revision = revision;
            return this;
        }

        /** Sets {@code .Release.IsUpgrade} instead of {@code .Release.IsInstall}. */
        public Builder upgrade(boolean upgrade) {
            this.upgrade = upgrade;
            return this;
        }

        /** The user's values, which go over the chart's. */
        public Builder values(Map<String, Object> values) {
            this.values = values;
            return this;
        }

        /** Where the values were set, for the messages of schemas. */
        public Builder origins(ValueOrigins origins) {
            this.origins = origins;
            return this;
        }

        public Builder capabilities(Capabilities capabilities) {
            this.capabilities = capabilities;
            return this;
        }

        public Builder lookup(ClusterLookup lookup) {
            this.lookup = lookup;
            return this;
        }

        public Builder skipSchemaValidation(boolean skip) {
            this.skipSchemaValidation = skip;
            return this;
        }

        /** Adds the notes of subcharts to the chart's own. */
        public Builder subchartNotes(boolean subchartNotes) {
            this.subchartNotes = subchartNotes;
            return this;
        }

        /** The source of {@code now} and of the time limit, in place of the system's. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        public RenderRequest build() {
            return new RenderRequest(this);
        }
    }
}
