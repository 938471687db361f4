package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.chart.RenderedChart;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** What a render put out: objects, hooks and notes. */
record RenderedText(List<Document> documents, String notes) {
    private static final String NOTES = "notes";

    /** One object, which may have been an item of a List. */
    record Document(String source, String root, Map<String, Object> body) {
        /** What a document has in common with itself under another name. */
        String origin() {
            return source + " " + Tree.of(body, "kind").string();
        }
    }

    /** @param record a revision in the form that Helm stores */
    static RenderedText of(Map<String, Object> record) {
        List<Manifest> manifests = new ArrayList<>();
        try {
            manifests.addAll(Manifest.split(Tree.of(record, "manifest").string()));
            for (Tree hook : Tree.of(record, "hooks").items()) {
                manifests.add(Manifest.of(
                        hook.at("path").string(), hook.at("manifest").string()));
            }
        } catch (BerthException unreadable) {
            // Whoever would show these objects fails on them too, and that message has to be masked.
            return of(manifests, Tree.of(record, "info", "notes").string());
        }
        return of(manifests, Tree.of(record, "info", "notes").string());
    }

    static RenderedText of(RenderedChart rendered) {
        List<Manifest> manifests = new ArrayList<>(rendered.manifests());
        rendered.hooks().forEach(hook -> manifests.add(hook.manifest()));
        return of(manifests, rendered.notes());
    }

    private static RenderedText of(List<Manifest> manifests, String notes) {
        List<Document> documents = new ArrayList<>();
        manifests.forEach(manifest -> add(manifest.source(), manifest.object(), documents));
        return new RenderedText(documents, notes);
    }

    static boolean isList(Map<String, Object> object) {
        return Tree.of(object, "kind").string().endsWith("List") && object.get("items") instanceof List;
    }

    private static void add(String source, Map<String, Object> object, List<Document> documents) {
        if (isList(object)) {
            Tree.of(object, "items").items().forEach(item -> add(source, item.map(), documents));
        } else {
            documents.add(new Document(source, Places.rootOf(object), object));
        }
    }

    /** Every line, by its place. */
    Map<String, Set<String>> lines() {
        Map<String, Set<String>> lines = new LinkedHashMap<>();
        documents.forEach(document -> Places.collect(document.body(), document.root(), lines));
        Places.collect(notes, NOTES, lines);
        return lines;
    }

    /** This render with its objects under the names that they have in another, for where a secret is in a name. */
    RenderedText namedAs(RenderedText other) {
        Set<String> own = roots();
        Set<String> theirs = other.roots();
        Map<String, Deque<String>> unmatched = new HashMap<>();
        other.documents.stream()
                .filter(document -> !own.contains(document.root()))
                .forEach(document -> unmatched
                        .computeIfAbsent(document.origin(), unused -> new ArrayDeque<>())
                        .add(document.root()));
        List<Document> renamed = new ArrayList<>();
        for (Document document : documents) {
            Deque<String> roots = unmatched.get(document.origin());
            boolean kept = theirs.contains(document.root()) || roots == null || roots.isEmpty();
            renamed.add(
                    kept
                            ? document
                            : new Document(
                                    document.source(),
                                    Objects.requireNonNull(roots).remove(),
                                    document.body()));
        }
        return new RenderedText(renamed, notes);
    }

    private Set<String> roots() {
        return documents.stream().map(Document::root).collect(Collectors.toSet());
    }
}
