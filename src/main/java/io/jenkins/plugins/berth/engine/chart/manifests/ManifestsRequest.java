package io.jenkins.plugins.berth.engine.chart.manifests;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.ChartOrigin;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.ManifestSet;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.ManifestSources;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.Substitutions;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.UserFiles;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import io.jenkins.plugins.berth.engine.program.Sops;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which manifests make a release. Nothing is read yet, so the request can travel to where the files are. */
public final class ManifestsRequest implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<String> files;
    private final boolean recursive;
    private final String kustomization;
    private final Map<String, String> images;
    private final Map<String, String> variables;

    private ManifestsRequest(Builder builder) {
        files = List.copyOf(builder.files);
        recursive = builder.recursive;
        kustomization = builder.kustomization;
        images = new LinkedHashMap<>(builder.images);
        variables = Map.copyOf(builder.variables);
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * Reads the manifests into a chart of this name.
     *
     * @param folder what relative paths start from
     * @param environment names the proxies for URLs
     */
    public ManifestsChart load(
            String name,
            Path folder,
            InputStream standardInput,
            Map<String, String> environment,
            ProgramRunner programs,
            Events events) {
        ManifestSet manifests = new ManifestSet(new UserFiles(folder), programs);
        ManifestSources sources = new ManifestSources(manifests, recursive, events);
        files.forEach(file -> sources.add(file, standardInput, environment));
        if (!kustomization.isEmpty()) {
            manifests.addKustomization("kustomize", kustomization);
        }
        Substitutions.variables(manifests.objects(), variables, events);
        Substitutions.images(manifests.objects(), images);
        ManifestsChart made = manifests.toChart(name, value -> false);
        String source = Stream.concat(files.stream(), Stream.of(kustomization))
                .filter(given -> !given.isEmpty())
                .map(given -> Urls.isHttp(given) ? Urls.shown(given) : given)
                .collect(Collectors.joining(", "));
        return new ManifestsChart(made.chart().withOrigin(new ChartOrigin(source, "")), made.values());
    }

    /** Collects the sources. */
    public static final class Builder {
        private final List<String> files = new ArrayList<>();
        private final Map<String, String> images = new LinkedHashMap<>();
        private final Map<String, String> variables = new LinkedHashMap<>();
        private boolean recursive;
        private String kustomization = "";

        private Builder() {}

        /** Adds a YAML or JSON file, a directory, a glob, a URL, or {@code -} for standard input. */
        public Builder file(String name) {
            if (name.isBlank()) {
                throw new BerthException("the name of a manifest file is empty");
            }
            files.add(Sops.fileName(name.strip()));
            return this;
        }

        /** Also reads the directories below each directory. */
        public Builder recursive(boolean recursive) {
            this.recursive = recursive;
            return this;
        }

        /** What {@code kustomize build} is given. Empty for none. */
        public Builder kustomization(String directory) {
            kustomization = directory.strip();
            return this;
        }

        /** Replaces the images of this name. A replacement with neither tag nor digest keeps theirs. */
        public Builder image(String name, String replacement) {
            if (!replacement.strip().matches("[^\\s:@]\\S*(?<![:@])")) {
                throw new BerthException("the image " + name + " cannot be replaced by \"" + replacement
                        + "\", which is not an image's name with an optional tag or digest");
            }
            images.put(name.strip(), replacement.strip());
            return this;
        }

        /** Replaces <code>${NAME}</code> in string values. */
        public Builder variable(String name, String value) {
            variables.put(name, value);
            return this;
        }

        public ManifestsRequest build() {
            if (files.isEmpty() && kustomization.isEmpty()) {
                throw new BerthException("neither manifest files nor a kustomization is named");
            }
            return new ManifestsRequest(this);
        }
    }
}
