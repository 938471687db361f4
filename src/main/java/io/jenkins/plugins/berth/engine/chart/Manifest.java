package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One YAML document of a chart's output, and the Kubernetes object that it describes. Immutable. */
public final class Manifest {
    static final String SOURCE_COMMENT = "# Source: ";
    private static final String UNKNOWN_SOURCE = "manifest";

    private final String source;
    private final String text;
    private final Map<String, Object> object;
    private final String apiVersion;
    private final String kind;
    private final String name;
    private final Map<String, String> annotations;

    private Manifest(String source, String text, Fields fields) {
        Fields metadata = fields.map("metadata");
        this.source = source;
        this.text = text;
        this.object = fields.all();
        this.apiVersion = fields.text("apiVersion");
        this.kind = fields.text("kind");
        this.name = metadata.text("name");
        this.annotations = metadata.map("annotations").asTexts();
    }

    /** Reads one document, such as a stored hook's. */
    public static Manifest of(String source, String text) {
        return new Manifest(source, text, Fields.read(source, text.endsWith("\n") ? text : text + "\n"));
    }

    /** An object as a document of a template's output. */
    public static String write(Map<String, Object> object) {
        String text = Yaml.write(object);
        // White space is cut off a document's end, unless a comment follows. A block that "|+" opens needs it.
        return text.contains("+\n") ? text + "#\n" : text;
    }

    /** Reads one document of a longer text. An error names the location, and a line of the whole text. */
    static Manifest within(String whole, Documents.Document document, String source, String location) {
        String text = document.text();
        try {
            return new Manifest(source, text, Fields.read(location, text + "\n"));
        } catch (BerthException lineCountedInDocument) {
            String linesAbove = "\n".repeat(linesBefore(whole, document.offset()));
            return new Manifest(source, text, Fields.read(location, linesAbove + text + "\n"));
        }
    }

    private static int linesBefore(String text, int offset) {
        return (int) text.chars()
                .limit(offset)
                .filter(character -> character == '\n')
                .count();
    }

    /** The objects of a release's stored manifest, in its order. */
    public static List<Manifest> split(String manifestText) {
        return split(UNKNOWN_SOURCE, manifestText);
    }

    /** Cuts at separator lines alone, as the white space that ends a document can be part of its last value. */
    static List<Manifest> split(String location, String stream) {
        List<Manifest> manifests = new ArrayList<>();
        String source = location;
        int start = 0;
        while (start < stream.length()) {
            if (stream.startsWith("---", start)) {
                String rest = stream.substring(start + "---".length(), nextLine(stream, start))
                        .strip();
                if (!rest.isEmpty() && !rest.startsWith("#")) {
                    throw new BerthException(
                            location + ":" + (linesBefore(stream, start) + 1) + ": only a comment may follow ---");
                }
                start = nextLine(stream, start);
                if (stream.startsWith(SOURCE_COMMENT, start)) {
                    int next = nextLine(stream, start);
                    source = stream.substring(start + SOURCE_COMMENT.length(), next)
                            .strip();
                    start = next;
                }
                continue;
            }
            int separator = stream.indexOf("\n---", start);
            int end = separator < 0 ? stream.length() : separator + 1;
            String text = stream.substring(start, stream.charAt(end - 1) == '\n' ? end - 1 : end);
            Manifest manifest = within(stream, new Documents.Document(text, start), source, location);
            if (!manifest.isEmpty()) {
                manifests.add(manifest);
            }
            start = end;
        }
        return manifests;
    }

    private static int nextLine(String text, int from) {
        int lineEnd = text.indexOf('\n', from);
        return lineEnd < 0 ? text.length() : lineEnd + 1;
    }

    /** A document as {@code helm template} prints it and as a release stores it. */
    static String withHeader(String source, String text) {
        return "---\n" + SOURCE_COMMENT + source + "\n" + text + "\n";
    }

    /** The file that it came from, such as {@code shop/charts/db/templates/service.yaml}. */
    public String source() {
        return source;
    }

    public String text() {
        return text;
    }

    /** A copy of the object, as plain data whose whole numbers are {@code Long}. */
    public Map<String, Object> object() {
        return Tree.copy(object);
    }

    public String apiVersion() {
        return apiVersion;
    }

    public String kind() {
        return kind;
    }

    public String name() {
        return name;
    }

    public Map<String, String> annotations() {
        return Map.copyOf(annotations);
    }

    /** Whether the document holds nothing but comments. */
    boolean isEmpty() {
        return object.isEmpty();
    }

    /** Leaves the text out, which may be a Secret's. */
    @Override
    public String toString() {
        return kind + "/" + name + " (" + source + ")";
    }
}
