package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.internal.Sha256;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** How Helm lays a chart out in a registry: its metadata as the configuration, its archive and provenance as layers. */
final class OciManifest {
    static final String TYPE = "application/vnd.oci.image.manifest.v1+json";
    static final String CHART = "application/vnd.cncf.helm.chart.content.v1.tar+gzip";
    static final String LEGACY_CHART = "application/tar+gzip";
    static final String PROVENANCE = "application/vnd.cncf.helm.chart.provenance.v1.prov";
    private static final String CONFIGURATION = "application/vnd.cncf.helm.config.v1+json";
    private static final String IMAGE = "org.opencontainers.image.";

    private OciManifest() {}

    /** Hands each blob to {@code store}. The manifest has no time of creation, so that its digest is reproducible. */
    static byte[] of(ChartPackage archive, Consumer<byte[]> store) {
        Tree metadata = Tree.of(archive.chart().metadata().toMap());
        List<Object> layers = new ArrayList<>();
        layers.add(blob(CHART, archive.archive(), store));
        archive.provenance().ifPresent(text -> layers.add(blob(PROVENANCE, text.getBytes(UTF_8), store)));
        Object configuration = blob(CONFIGURATION, Json.write(metadata.map()).getBytes(UTF_8), store);
        return Json.write(Map.of(
                        "schemaVersion",
                        2,
                        "mediaType",
                        TYPE,
                        "config",
                        configuration,
                        "layers",
                        layers,
                        "annotations",
                        annotations(metadata)))
                .getBytes(UTF_8);
    }

    /** The digest of the first layer of one of these types. */
    static Optional<String> layer(Tree manifest, String... types) {
        return manifest.at("layers").items().stream()
                .filter(layer -> List.of(types).contains(layer.at("mediaType").string()))
                .map(layer -> layer.at("digest").string())
                .findFirst();
    }

    private static Map<String, Object> blob(String type, byte[] content, Consumer<byte[]> store) {
        store.accept(content);
        return Map.of("mediaType", type, "digest", Sha256.of(content), "size", content.length);
    }

    private static Map<String, String> annotations(Tree metadata) {
        Map<String, String> annotations = new TreeMap<>();
        annotations.put(IMAGE + "description", metadata.at("description").string());
        annotations.put(IMAGE + "url", metadata.at("home").string());
        annotations.put(
                IMAGE + "source",
                metadata.at("sources").strings().stream().findFirst().orElse(""));
        annotations.put(
                IMAGE + "authors",
                metadata.at("maintainers").items().stream()
                        .map(each -> each.at("name").string()
                                + each.at("email")
                                        .nonEmptyString()
                                        .map(email -> " (" + email + ")")
                                        .orElse(""))
                        .collect(Collectors.joining(", ")));
        annotations.values().removeIf(String::isBlank);
        annotations.putAll(metadata.at("annotations").stringMap());
        annotations.put(IMAGE + "title", metadata.at("name").string());
        annotations.put(IMAGE + "version", metadata.at("version").string());
        return annotations;
    }
}
