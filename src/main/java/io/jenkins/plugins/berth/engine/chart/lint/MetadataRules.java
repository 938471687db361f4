package io.jenkins.plugins.berth.engine.chart.lint;

import io.jenkins.plugins.berth.engine.chart.lint.Finding.Severity;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.semver.Version;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.resolver.Resolver;

/** Helm's rules for Chart.yaml, beyond those that loading a chart applies anyway. */
final class MetadataRules {
    static final String FILE = "Chart.yaml";

    private static final Map<String, List<String>> KNOWN_KEYS = Map.of(
            "",
                    List.of(
                            "name",
                            "home",
                            "sources",
                            "version",
                            "description",
                            "keywords",
                            "maintainers",
                            "icon",
                            "apiversion",
                            "condition",
                            "tags",
                            "appversion",
                            "deprecated",
                            "annotations",
                            "kubeversion",
                            "dependencies",
                            "type"),
            "maintainers", List.of("name", "email", "url"),
            "dependencies",
                    List.of("name", "version", "repository", "condition", "tags", "enabled", "import-values", "alias"));
    private static final String NUMBER = "(0|[1-9]\\d*)";
    private static final Pattern STRICT_VERSION =
            Pattern.compile(NUMBER + "\\." + NUMBER + "\\." + NUMBER + "([-+].+)?");
    private static final Pattern EMAIL = Pattern.compile(
            "(?U)(?!\\.|.*\\.\\.)[\\w.!#$%&'*+/=?^`{|}~-]+(?<!\\.)@\\w[\\w.~-]*\\.\\p{L}([\\w~-]*\\p{L})?\\.?");
    private static final Pattern ABSOLUTE_URL = Pattern.compile(
            "[a-zA-Z][a-zA-Z0-9+.-]*:(//([^/?\\s]*@)?(\\[[^]]*]|[^/?\\s:{}|\\\\^`]*)(:\\d*)?([/?]\\P{Cntrl}*)?|(?!//)\\P{Cntrl}*)");
    private static final Pattern WEB_ADDRESS = Pattern.compile(
            "(?U)(?=.{4})((ftp|tcp|udp|wss?|https?)://)?(\\S+@)?(\\[[^]]*]|\\w[\\w.-]*)(:\\d{1,5})?([/?#]\\S*)?");

    private final String text;
    private final Tree metadata;
    private final Findings findings;

    MetadataRules(String text, Map<String, Object> metadata, Findings findings) {
        this.text = text;
        this.metadata = Tree.of(metadata);
        this.findings = findings;
    }

    void check() {
        try {
            LoaderOptions options = new LoaderOptions();
            Composer documents = new Composer(new ParserImpl(Yaml.input(text, FILE), options), new Resolver(), options);
            checkKeys(documents.checkNode() ? documents.getNode() : null, "");
        } catch (YAMLException e) {
            // Helm's reader, and Berth's, take a little more than this one.
            findings.add(Severity.INFO, FILE, 0, "its keys could not be checked");
        }
        checkVersions();
        checkMaintainers();
        List<Tree> sources = field("sources").items();
        for (int at = 0; at < sources.size(); at++) {
            if (!ABSOLUTE_URL.matcher(sources.get(at).text()).matches()) {
                report(Severity.ERROR, "invalid source URL '" + sources.get(at).text() + "'", "sources", at);
            }
        }
        String icon = field("icon").text();
        if (icon.isEmpty()) {
            findings.add(Severity.INFO, FILE, 0, "icon is recommended");
        } else if (!ABSOLUTE_URL.matcher(icon).matches()) {
            report(Severity.ERROR, "invalid icon URL '" + icon + "'", "icon");
        }
    }

    /** Helm's reader lets the case of a key pass. */
    private Tree field(String key) {
        return metadata.at(metadata.map().keySet().stream()
                .filter(key::equalsIgnoreCase)
                .findFirst()
                .orElse(key));
    }

    private void checkKeys(@Nullable Node node, String parent) {
        if (!(node instanceof MappingNode mapping)) {
            return;
        }
        Set<String> seen = new HashSet<>();
        for (NodeTuple entry : mapping.getValue()) {
            String key = entry.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
            int line = entry.getKeyNode().getStartMark().getLine() + 1;
            List<String> known = KNOWN_KEYS.get(parent);
            if (!seen.add(key)) {
                findings.add(Severity.WARNING, FILE, line, "the key \"" + key + "\" is set twice");
            } else if (known != null && !key.equals("<<") && !known.contains(key.toLowerCase(Locale.ROOT))) {
                findings.add(
                        Severity.WARNING,
                        FILE,
                        line,
                        "unknown field \"" + key + "\"; a key of your own belongs under annotations");
            }
            if (parent.isEmpty() && !key.isEmpty()) {
                Node value = entry.getValueNode();
                (value instanceof SequenceNode list ? list.getValue() : List.of(value))
                        .forEach(inner -> checkKeys(inner, key));
            }
        }
    }

    private void checkVersions() {
        String apiVersion = field("apiVersion").text();
        if (apiVersion.isEmpty()) {
            findings.add(Severity.ERROR, FILE, 0, "apiVersion is required, and must be v1 or v2");
        }
        for (String key : List.of("version", "appVersion")) {
            if (metadata.map().containsKey(key) && !(metadata.map().get(key) instanceof String)) {
                report(Severity.ERROR, key + " should be of type string; put it in quotes", key);
            }
        }
        Version.tryParse(field("version").text()).ifPresent(version -> {
            if (version.compareTo(Version.parse("0.0.0-0")) <= 0) {
                report(Severity.ERROR, "version must be greater than 0.0.0-0", "version");
            }
            if (!STRICT_VERSION.matcher(version.original()).matches()) {
                report(
                        Severity.WARNING,
                        "version '" + version.original() + "' is not a valid SemVerV2, such as 1.2.0",
                        "version");
            }
        });
        if (!apiVersion.equals("v2") && !field("type").text().isEmpty()) {
            report(Severity.ERROR, "type needs apiVersion v2", "type");
        }
        if (!apiVersion.equals("v2") && !field("dependencies").list().isEmpty()) {
            report(
                    Severity.ERROR,
                    "dependencies in Chart.yaml need apiVersion v2; with v1 they belong in requirements.yaml",
                    "dependencies");
        }
    }

    private void checkMaintainers() {
        List<Tree> maintainers = field("maintainers").items();
        for (int at = 0; at < maintainers.size(); at++) {
            String name = maintainers.get(at).at("name").text();
            String email = maintainers.get(at).at("email").text();
            String url = maintainers.get(at).at("url").text();
            if (name.isEmpty()) {
                report(Severity.ERROR, "each maintainer requires a name", "maintainers", at);
            } else if (!email.isEmpty() && !EMAIL.matcher(email).matches()) {
                report(
                        Severity.ERROR,
                        "invalid email '" + email + "' for maintainer '" + name + "'",
                        "maintainers",
                        at,
                        "email");
            } else if (!url.isEmpty() && !WEB_ADDRESS.matcher(url).matches()) {
                report(
                        Severity.ERROR,
                        "invalid url '" + url + "' for maintainer '" + name + "'",
                        "maintainers",
                        at,
                        "url");
            }
        }
    }

    private void report(Severity severity, String message, Object... path) {
        findings.add(
                severity,
                FILE,
                Yaml.lineOf(text, Stream.of(path).map(Object::toString).toList())
                        .orElse(0),
                message);
    }
}
