package io.jenkins.plugins.berth.engine.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A rendered chart in the forms that {@code helm template} prints or writes. */
public final class TemplateOutput {
    /** What may be shown beside the release's own objects. */
    public enum Extra {
        CRDS,
        HOOKS,
        TESTS
    }

    private record Piece(String source, String text) {}

    private final List<Piece> objects = new ArrayList<>();
    private final List<Piece> hooks = new ArrayList<>();

    public TemplateOutput(RenderedChart rendered, Set<Extra> extras) {
        if (extras.contains(Extra.CRDS)) {
            for (ChartFile file : rendered.crdFiles()) {
                objects.add(new Piece(file.name(), file.text()));
            }
        }
        for (Manifest document : rendered.documents()) {
            objects.add(new Piece(document.source(), document.text()));
        }
        for (Hook hook : rendered.hooks()) {
            if (extras.contains(hook.events().contains("test") ? Extra.TESTS : Extra.HOOKS)) {
                hooks.add(new Piece(hook.manifest().source(), hook.manifest().text()));
            }
        }
    }

    /** All documents, the hooks last. */
    public String text() {
        return Documents.trim(joined(objects)) + "\n" + joined(hooks);
    }

    /** The documents whose source, without the chart's name, matches one of the patterns, in the patterns' order. */
    public String textOf(List<String> patterns) {
        List<Documents.Document> documents = Documents.split(text());
        StringBuilder shown = new StringBuilder();
        for (String pattern : patterns) {
            Optional<Glob> glob = Glob.parse(pattern, Glob.Dialect.PATH);
            int before = shown.length();
            for (Documents.Document document : documents) {
                String template = templateOf(document.text());
                if (glob.isPresent() && !template.isEmpty() && glob.get().matches(template)) {
                    shown.append("---\n").append(document.text()).append('\n');
                }
            }
            if (shown.length() == before) {
                throw new BerthException("could not find template " + pattern
                        + " in the chart, or it renders nothing with these values");
            }
        }
        return shown.toString();
    }

    /** The documents of each source file, by its path. */
    public Map<String, String> files() {
        Map<String, StringBuilder> bySource = new LinkedHashMap<>();
        for (List<Piece> pieces : List.of(objects, hooks)) {
            for (Piece piece : pieces) {
                bySource.computeIfAbsent(piece.source, source -> new StringBuilder())
                        .append(Manifest.withHeader(piece.source, piece.text));
            }
        }
        Map<String, String> files = new LinkedHashMap<>();
        bySource.forEach((source, text) -> files.put(source, text.toString()));
        return files;
    }

    /** Writes the {@link #files} below a folder, and returns their paths. */
    public List<Path> writeIn(Path folder) {
        List<Path> written = new ArrayList<>();
        files().forEach((source, text) -> {
            Path path = folder.resolve(source);
            if (!path.toAbsolutePath()
                    .normalize()
                    .startsWith(folder.toAbsolutePath().normalize())) {
                throw new BerthException("the output of " + source + " would lie outside " + folder);
            }
            WholeFiles.write(path, text.getBytes(UTF_8));
            written.add(path);
        });
        return written;
    }

    private static String joined(List<Piece> pieces) {
        StringBuilder text = new StringBuilder();
        for (Piece piece : pieces) {
            text.append(Manifest.withHeader(piece.source, piece.text));
        }
        return text.toString();
    }

    private static String templateOf(String document) {
        int comment = document.indexOf(Manifest.SOURCE_COMMENT);
        int slash = comment < 0 ? -1 : document.indexOf('/', comment);
        int end = document.indexOf('\n', slash);
        return slash < 0 ? "" : document.substring(slash + 1, end < 0 ? document.length() : end);
    }
}
