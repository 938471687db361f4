package io.jenkins.plugins.berth.engine.chart.manifests;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.ObjectPatch;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.PatchReader;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.ProgramPostRenderer;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.UserFiles;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.program.ProgramCall;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The patches and the program that a chart's output passes through, in that order. Nothing is read yet. */
public final class PostRenderRequest implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<Map<String, Object>> patches;
    private final String program;
    private final List<String> arguments;

    private PostRenderRequest(Builder builder) {
        patches = List.copyOf(builder.patches);
        program = builder.program;
        arguments = builder.arguments;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The chart with the patches and the program as part of it. File names are relative to the folder. */
    public Chart applyTo(Chart chart, Path folder, ProgramRunner programs) {
        Chart changed = chart;
        PatchReader reader = new PatchReader(new UserFiles(folder), folder);
        for (int i = 0; i < patches.size(); i++) {
            for (ObjectPatch patch : reader.entry(patches.get(i), "patch " + (i + 1))) {
                changed = changed.withPostRenderer(patch);
            }
        }
        return program.isEmpty()
                ? changed
                : changed.withPostRenderer(new ProgramPostRenderer(ProgramCall.of(program, arguments), programs));
    }

    /** Collects the patches and the program. */
    public static final class Builder {
        private final List<Map<String, Object>> patches = new ArrayList<>();
        private String program = "";
        private List<String> arguments = List.of();

        private Builder() {}

        /** Adds an item of a kustomization's {@code patches}: {@code path} or {@code patch}, and {@code target}. */
        public Builder patch(Map<?, ?> entry) {
            patches.add(UserValues.builder()
                    .literal(entry)
                    .build()
                    .load(Path.of(""))
                    .values());
            return this;
        }

        /** A program that reads YAML documents and prints them changed. An empty name is none. */
        public Builder program(String name, List<String> arguments) {
            if (name.isBlank() && !arguments.isEmpty()) {
                throw new BerthException("there are arguments for a post-renderer, but no post-renderer");
            }
            this.program = name.strip();
            this.arguments = List.copyOf(arguments);
            return this;
        }

        public PostRenderRequest build() {
            return new PostRenderRequest(this);
        }
    }
}
