package io.jenkins.plugins.berth.engine.chart;

import static io.jenkins.plugins.berth.engine.chart.Tables.putUnlessEmpty;

import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.engine.semver.Version;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads and checks Chart.yaml, requirements.yaml and their lock files. Each takes the prefix of names in messages. */
final class MetadataFile {
    private static final String DEPENDENCIES = "dependencies";
    private static final List<String> TEXTS =
            List.of("name", "home", "description", "icon", "condition", "tags", "appVersion", "kubeVersion");

    private MetadataFile() {}

    static ChartMetadata read(String prefix, ChartFile chartYaml, @Nullable ChartFile requirements) {
        Fields file = fields(prefix, chartYaml);
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("apiVersion", file.text("apiVersion").isEmpty() ? "v1" : file.text("apiVersion"));
        fields.put("version", file.text("version"));
        for (String key : TEXTS) {
            putUnlessEmpty(fields, key, printable(file.text(key)));
        }
        putUnlessEmpty(fields, "sources", printable(file.texts("sources")));
        putUnlessEmpty(fields, "keywords", printable(file.texts("keywords")));
        putUnlessEmpty(fields, "maintainers", maintainers(file));
        putUnlessEmpty(fields, "deprecated", file.flag("deprecated"));
        putUnlessEmpty(fields, "annotations", file.map("annotations").asTexts());
        putUnlessEmpty(fields, "type", file.text("type"));

        Fields overlay = requirements == null ? file : fields(prefix, requirements);
        Fields listing = overlay.has(DEPENDENCIES) ? overlay : file;
        ChartMetadata metadata = new ChartMetadata(fields, listing.has(DEPENDENCIES) ? declared(listing) : null);
        check(metadata, file);
        return metadata;
    }

    /** Helm asks this of the outermost chart only. */
    static void checkApiVersion(String prefix, ChartFile chartYaml, ChartMetadata metadata) {
        String apiVersion = metadata.text("apiVersion");
        if (!apiVersion.equals("v1") && !apiVersion.equals("v2")) {
            throw fields(prefix, chartYaml).error("apiVersion", "must be v1 or v2, not \"" + apiVersion + "\"");
        }
    }

    static ChartLock readLock(String prefix, ChartFile lock) {
        Fields file = fields(prefix, lock);
        String generated = file.has("generated") ? file.text("generated") : "0001-01-01T00:00:00Z";
        // Helm could not read a release record that held anything else.
        if (!generated.matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)")) {
            throw file.error("generated", "must be a time such as 2025-01-31T12:00:00Z");
        }
        List<Dependency> dependencies = new ArrayList<>();
        for (Fields entry : file.maps(DEPENDENCIES)) {
            dependencies.add(dependency(entry));
        }
        return new ChartLock(generated, file.text("digest"), dependencies);
    }

    private static Fields fields(String prefix, ChartFile file) {
        String location = prefix + file.name();
        return Fields.read(location, Utf8.decode(file.sharedData(), location));
    }

    private static void check(ChartMetadata metadata, Fields file) {
        String name = metadata.name();
        if (name.isEmpty()) {
            throw file.error("name", "is required");
        }
        if (name.equals(".") || name.equals("..") || name.contains("/") || name.contains("\\")) {
            throw file.error("name", "must be a plain name, not the path \"" + name + "\"");
        }
        if (metadata.version().isEmpty()) {
            throw file.error("version", "is required");
        }
        if (Version.tryParse(metadata.version()).isEmpty()) {
            throw file.error("version", "must be a version such as 1.2.3, not \"" + metadata.version() + "\"");
        }
        if (!List.of("", "application", "library").contains(metadata.text("type"))) {
            throw file.error("type", "must be application or library, not \"" + metadata.text("type") + "\"");
        }
    }

    private static List<Object> maintainers(Fields file) {
        List<Object> maintainers = new ArrayList<>();
        for (Fields entry : file.maps("maintainers")) {
            Map<String, Object> maintainer = new LinkedHashMap<>();
            for (String key : List.of("name", "email", "url")) {
                putUnlessEmpty(maintainer, key, printable(entry.text(key)));
            }
            maintainers.add(maintainer);
        }
        return maintainers;
    }

    private static List<Dependency> declared(Fields file) {
        List<Dependency> dependencies = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Fields entry : file.maps(DEPENDENCIES)) {
            Dependency dependency = dependency(entry);
            if (!dependency.alias().isEmpty() && !dependency.alias().matches("[\\w-]+")) {
                throw entry.error("alias", "may hold only letters, digits, - and _");
            }
            if (!names.add(dependency.localName())) {
                throw entry.error("name", "repeats \"" + dependency.localName() + "\"; give one of the two an alias");
            }
            dependencies.add(dependency);
        }
        return dependencies;
    }

    private static Dependency dependency(Fields entry) {
        List<Object> imports = new ArrayList<>();
        for (Object element : entry.list("import-values")) {
            if (element instanceof Map<?, ?> paths) {
                imports.add(Map.of("child", path(paths.get("child")), "parent", path(paths.get("parent"))));
            } else if (element instanceof String) {
                imports.add(element);
            }
        }
        return new Dependency(
                printable(entry.text("name")),
                printable(entry.text("version")),
                printable(entry.text("repository")),
                printable(entry.text("condition")),
                printable(entry.texts("tags")),
                entry.flag("enabled"),
                imports,
                entry.text("alias"));
    }

    private static String path(@Nullable Object value) {
        return value == null ? "<nil>" : value.toString();
    }

    private static List<String> printable(List<String> texts) {
        List<String> cleaned = new ArrayList<>();
        for (String text : texts) {
            cleaned.add(printable(text));
        }
        return cleaned;
    }

    /** Helm turns every kind of white space into a blank, and drops what cannot be printed. */
    private static String printable(String text) {
        StringBuilder cleaned = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int character = text.codePointAt(at);
            int type = Character.getType(character);
            if (Documents.isSpace(character)) {
                cleaned.append(' ');
            } else if (type != Character.CONTROL
                    && type != Character.FORMAT
                    && type != Character.PRIVATE_USE
                    && type != Character.UNASSIGNED) {
                cleaned.appendCodePoint(character);
            }
        }
        return cleaned.toString();
    }
}
