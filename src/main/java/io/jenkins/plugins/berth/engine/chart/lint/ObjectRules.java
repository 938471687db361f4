package io.jenkins.plugins.berth.engine.chart.lint;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.lint.Finding.Severity;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.semver.Version;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Helm's rules for the objects that one file of a chart gives. */
final class ObjectRules {
    private static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final Pattern DNS_LABEL = Pattern.compile("(?=.{1,63}$)" + LABEL);
    private static final Pattern DNS_SUBDOMAIN = Pattern.compile("(?=.{1,253}$)" + LABEL + "(\\." + LABEL + ")*");
    private static final Pattern UNREADABLE_AT = Pattern.compile("(?s):(\\d+): (.*)");

    /** @param start where its text starts in the file's output */
    private record Document(Tree object, int start) {
        String kind() {
            return object.at("kind").text();
        }
    }

    private final String file;
    private final Supplier<String> source;
    private final String output;
    private final Severity gravest;
    private final Findings findings;

    /** @param gravest {@code ADVICE} for a file that Helm does not look at */
    ObjectRules(String file, Supplier<String> source, String output, Severity gravest, Findings findings) {
        this.file = file;
        this.source = source;
        this.output = output;
        this.gravest = gravest;
        this.findings = findings;
    }

    void checkTemplate(Capabilities cluster) {
        if (output.isBlank()) {
            return;
        }
        boolean helmLooks = gravest == Severity.ERROR;
        String first =
                output.lines().filter(line -> !line.isBlank()).findFirst().orElse("");
        if (helmLooks && (first.startsWith(" ") || first.startsWith("\t"))) {
            report(
                    Severity.WARNING,
                    output.indexOf(first),
                    "the document starts with an indent, which may cause parsing problems");
        }
        for (Document document : documents()) {
            checkApi(document, cluster);
            if (helmLooks) {
                checkName(document);
                checkContent(document);
            }
        }
    }

    void checkDefinitions(Capabilities cluster) {
        for (Document document : documents()) {
            if (!document.object.at("apiVersion").text().startsWith("apiextensions.k8s.io")) {
                report(Severity.ERROR, find(document, "apiVersion:"), "apiVersion is not in 'apiextensions.k8s.io'");
            }
            if (!document.kind().equals("CustomResourceDefinition")) {
                report(Severity.ERROR, find(document, "kind:"), "object kind is not 'CustomResourceDefinition'");
            }
            checkApi(document, cluster);
        }
    }

    /** Those before the first that cannot be read. */
    private List<Document> documents() {
        List<Document> documents = new ArrayList<>();
        for (int start = 0, end; start < output.length(); start = end) {
            int separator = output.indexOf("\n---", start);
            end = separator < 0 ? output.length() : separator + 1;
            String text = output.substring(start, end);
            try {
                if (text.startsWith("---")
                        && !text.lines().findFirst().orElse("").matches("---\\s*(#.*)?")) {
                    throw new BerthException(":1: only a comment may follow ---");
                }
                Object object = Yaml.readValue(text, "");
                if (object != null) {
                    documents.add(new Document(shaped(Tree.of(object)), start));
                }
            } catch (CancelledException e) {
                throw e;
            } catch (BerthException e) {
                Matcher placed = UNREADABLE_AT.matcher(e.getMessage());
                boolean hasLine = placed.matches();
                int offset = start;
                for (int line = hasLine ? Integer.parseInt(placed.group(1)) : 1;
                        line > 1 && output.indexOf('\n', offset) >= 0;
                        line--) {
                    offset = output.indexOf('\n', offset) + 1;
                }
                report(
                        Severity.ERROR,
                        offset,
                        "unable to parse YAML at line " + lineOf(offset) + " of the output: "
                                + (hasLine ? placed.group(2) : e.getMessage()));
                break;
            }
        }
        return documents;
    }

    private static Tree shaped(Tree object) {
        if (!(object.value() instanceof Map)
                || (object.at("metadata").value() != null
                        && !(object.at("metadata").value() instanceof Map))) {
            throw new BerthException("a document and its metadata must be maps");
        }
        if (Stream.of(
                        object.at("apiVersion"),
                        object.at("kind"),
                        object.at("metadata", "name"),
                        object.at("metadata", "namespace"))
                .anyMatch(field -> field.value() instanceof Map || field.value() instanceof List)) {
            throw new BerthException("apiVersion, kind, name and namespace must be strings");
        }
        return object;
    }

    private void checkName(Document document) {
        String name = document.object.at("metadata", "name").text();
        String rule =
                switch (document.kind().toLowerCase(Locale.ROOT)) {
                    case "certificatesigningrequest" -> "";
                    case "role", "clusterrole", "rolebinding", "clusterrolebinding" ->
                        name.matches("\\.\\.?|(?s).*[/%].*") ? "free of \"/\" and \"%\"" : "";
                    case "namespace" ->
                        DNS_LABEL.matcher(name).matches() ? "" : "1 to 63 lower-case letters, digits and inner hyphens";
                    case "service" ->
                        DNS_LABEL.matcher(name).matches() && Character.isLetter(name.charAt(0))
                                ? ""
                                : "1 to 63 lower-case letters, digits and inner hyphens, the first a letter";
                    default ->
                        DNS_SUBDOMAIN.matcher(name).matches()
                                ? ""
                                : "1 to 253 lower-case letters, digits, and inner hyphens and dots";
                };
        if (!rule.isEmpty()) {
            report(
                    Severity.WARNING,
                    find(document, "name:"),
                    "object name does not conform to Kubernetes naming requirements: \"" + name + "\" must be " + rule);
        }
    }

    private void checkContent(Document document) {
        if (List.of("Deployment", "ReplicaSet", "DaemonSet", "StatefulSet").contains(document.kind())
                && !output.contains("matchLabels")
                && !output.contains("matchExpressions")) {
            report(
                    Severity.ERROR,
                    find(document, "kind:"),
                    "a " + document.kind() + " must contain matchLabels or matchExpressions, and \""
                            + document.object.at("metadata", "name").text() + "\" does not");
        }
        if (document.kind().equals("List")
                && document.object.at("items").items().stream()
                        .anyMatch(item ->
                                item.at("metadata", "annotations").map().containsKey("helm.sh/resource-policy"))) {
            report(
                    Severity.ERROR,
                    find(document, "helm.sh/resource-policy"),
                    "the annotation 'helm.sh/resource-policy' is ignored within a List");
        }
    }

    private void checkApi(Document document, Capabilities cluster) {
        String apiVersion = document.object.at("apiVersion").text();
        long minor = Version.tryParse(cluster.kubeVersion()).map(Version::minor).orElse(0L);
        ApiLifecycle.of(apiVersion, document.kind())
                .filter(api -> minor >= api.deprecated())
                .ifPresent(api -> report(
                        api.knownToHelm() ? Severity.WARNING : Severity.ADVICE,
                        find(document, "apiVersion:"),
                        apiVersion + " " + document.kind() + " is deprecated in v1." + api.deprecated()
                                + "+, unavailable in v1." + api.removed() + "+"
                                + (minor >= api.removed() ? ", so Kubernetes 1." + minor + " refuses it" : "")
                                + (api.replacement().isEmpty()
                                        ? ""
                                        : "; use " + api.replacement() + " " + document.kind())));
    }

    private int find(Document document, String text) {
        return Math.max(output.indexOf(text, document.start), document.start);
    }

    private int lineOf(int offset) {
        return 1
                + (int) output.chars()
                        .limit(offset)
                        .filter(character -> character == '\n')
                        .count();
    }

    private void report(Severity severity, int offset, String message) {
        findings.add(
                Collections.min(List.of(severity, gravest)),
                file,
                SourceLines.of(lineOf(offset), output, source.get()),
                message);
    }
}
