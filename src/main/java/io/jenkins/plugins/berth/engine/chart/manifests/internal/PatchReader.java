package io.jenkins.plugins.berth.engine.chart.manifests.internal;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.program.Sops;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads patches in the forms that a kustomization takes. */
public final class PatchReader {
    private final UserFiles files;
    private final Path directory;

    /** The paths of patches start from the directory. */
    public PatchReader(UserFiles files, Path directory) {
        this.files = files;
        this.directory = directory.toAbsolutePath();
    }

    /** An item of {@code patches}. A file that {@code path} names without a target may hold such items too. */
    public List<ObjectPatch> entry(Map<String, Object> entry, String place) {
        return entry(entry, place, true);
    }

    private List<ObjectPatch> entry(Map<String, Object> entry, String place, boolean mayHoldEntries) {
        for (String key : entry.keySet()) {
            if (!Set.of("path", "patch", "target").contains(key)) {
                throw new BerthException(
                        place + ": " + key + " is not a key of a patch, which has path or patch, and target");
            }
        }
        if (entry.containsKey("path") == (entry.get("patch") != null)) {
            throw new BerthException(place + ": a patch needs either path or patch");
        }
        String path = Tree.of(entry, "path").text();
        String name = entry.containsKey("path") ? path : place;
        List<Object> documents;
        if (entry.containsKey("path")) {
            Path file =
                    UserFiles.existing(directory, path).orElseThrow(() -> new BerthException(path + ": no such file"));
            documents = documents(files.text(file), name);
        } else {
            documents = entry.get("patch") instanceof String text ? documents(text, name) : List.of(entry.get("patch"));
        }
        List<ObjectPatch> patches = new ArrayList<>();
        for (Object document : documents) {
            List<Tree> items = document instanceof List ? Tree.of(document).items() : List.of(Tree.of(document));
            if (entry.get("target") != null) {
                patches.add(new ObjectPatch(name, PatchTarget.of(Tree.of(entry, "target"), name), document));
            } else if (mayHoldEntries && items.stream().allMatch(PatchReader::isEntry)) {
                items.forEach(item -> patches.addAll(entry(item.map(), name, false)));
            } else {
                patches.add(new ObjectPatch(name, PatchTarget.namedBy(document, name), document));
            }
        }
        return patches;
    }

    private static boolean isEntry(Tree item) {
        return !item.at("op").exists()
                && (item.at("patch").exists() || item.at("path").exists());
    }

    private static List<Object> documents(String text, String name) {
        if (Sops.hasEncryptedValues(text)) {
            throw new BerthException(name + ": a patch cannot be encrypted by SOPS; put the secret in a values file");
        }
        List<Object> documents = Yaml.readDocuments(text, name);
        if (documents.isEmpty()) {
            throw new BerthException(name + ": the patch is empty");
        }
        return documents;
    }
}
