package io.jenkins.plugins.berth.engine.chart.manifests.internal;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.chart.manifests.ManifestsChart;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Leaves;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import io.jenkins.plugins.berth.engine.program.ProgramCall;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import io.jenkins.plugins.berth.engine.program.Sops;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects Kubernetes objects from files, and makes a chart whose templates print them. */
public final class ManifestSet {
    private static final String DECRYPTED = "decrypted";
    /** Helm erases these words from all that a template prints. */
    private static final String NO_VALUE = "<no value>";

    /** @param secrets the paths in the object that SOPS had encrypted */
    private record Entry(String source, Map<String, Object> object, Set<List<String>> secrets) {}

    private final UserFiles files;
    private final ProgramRunner programs;
    private final List<Entry> entries = new ArrayList<>();

    public ManifestSet(UserFiles files, ProgramRunner programs) {
        this.files = files;
        this.programs = programs;
    }

    public static boolean isKustomization(Path directory) {
        return Stream.of("kustomization.yaml", "kustomization.yml", "Kustomization")
                .anyMatch(name -> Files.isRegularFile(directory.resolve(name)));
    }

    UserFiles files() {
        return files;
    }

    /** The objects themselves, to be changed in place. */
    public List<Map<String, Object>> objects() {
        return entries.stream().map(Entry::object).toList();
    }

    public void addKustomization(String program, String directory) {
        byte[] output = programs.run(ProgramCall.of(program, List.of("build", "--", directory)))
                .outputOfSuccess();
        String name = directory.replaceFirst("/+$", "") + "/kustomization.yaml";
        String text = Utf8.decode(output, name);
        if (Sops.hasEncryptedValues(text)) {
            throw new BerthException(name + " includes a file that SOPS encrypted, which cannot be decrypted once"
                    + " kustomize has rewritten it; name that file as a manifest beside the kustomization");
        }
        add(name, text);
    }

    public void add(String name, String text) {
        Sops.Decrypted clear = Sops.open(text, name, programs);
        List<Object> documents = name.endsWith(".json") && !text.isBlank()
                ? List.of(Json.readMap(clear.text(), name))
                : Yaml.readDocuments(clear.text(), name);
        for (int i = 0; i < documents.size(); i++) {
            int index = i;
            add(
                    new Entry(name, Tree.of(documents.get(i)).map(), Set.copyOf(clear.secretsOf(i))),
                    () -> YamlNode.read(text, name).get(index));
        }
    }

    private void add(Entry entry, Supplier<YamlNode> place) {
        Tree object = Tree.of(entry.object);
        String kind = object.at("kind").string();
        if (kind.endsWith("List") && entry.object.containsKey("items")) {
            List<Tree> items = object.at("items").items();
            for (int i = 0; i < items.size(); i++) {
                int index = i;
                add(
                        new Entry(entry.source, items.get(i).map(), below(entry.secrets, "items", String.valueOf(i))),
                        () -> Objects.requireNonNull(place.get().entries().get("items"))
                                .items()
                                .get(index));
            }
            return;
        }
        if (object.at("apiVersion").string().startsWith("kustomize.config.k8s.io/")
                || (kind.isEmpty() && entry.source.matches("(.*/)?kustomization\\.ya?ml"))) {
            throw place.get().error("this is a kustomization, not a manifest; name its directory as the kustomization");
        }
        for (String field : List.of("apiVersion", "kind", "metadata.name")) {
            if (object.at(field.split("\\.")).nonEmptyString().isEmpty()) {
                throw place.get().error("this is not a Kubernetes object: it needs " + field + ", as a string");
            }
        }
        // What "kubectl get" adds belongs to the object that was exported, and the server refuses it for any other.
        object.at("metadata").map().keySet().removeAll(Set.of("uid", "resourceVersion", "managedFields"));
        entries.add(entry);
    }

    private static Set<List<String>> below(Set<List<String>> paths, String key, String index) {
        return paths.stream()
                .filter(path -> path.size() > 2 && path.subList(0, 2).equals(List.of(key, index)))
                .map(path -> path.subList(2, path.size()))
                .collect(Collectors.toSet());
    }

    /** The predicate tells the values that are secret although they were not encrypted. */
    public ManifestsChart toChart(String name, Predicate<Object> isSecret) {
        if (entries.isEmpty()) {
            throw new BerthException("the manifests hold no object; to remove them all, uninstall the release");
        }
        Map<String, Object> decrypted = new LinkedHashMap<>();
        Map<String, List<String>> documents = new LinkedHashMap<>();
        for (Entry entry : entries) {
            documents
                    .computeIfAbsent(templateName(entry.source), key -> new ArrayList<>())
                    .add(template(entry, isSecret, decrypted));
        }
        Map<String, String> chart = new LinkedHashMap<>();
        chart.put("Chart.yaml", Yaml.write(Map.of("apiVersion", "v2", "name", name, "version", "0.0.0")));
        documents.forEach((template, texts) -> chart.put(template, String.join("---\n", texts)));
        UserValues values = UserValues.builder()
                .secretLiteral(decrypted.isEmpty() ? Map.of() : Map.of(DECRYPTED, decrypted))
                .build();
        return new ManifestsChart(Chart.ofTexts(chart), values.load(files.home()));
    }

    /** Secrets go through the values, since those are what a release remembers as secret. */
    private static String template(Entry entry, Predicate<Object> isSecret, Map<String, Object> decrypted) {
        String marker = "x" + UUID.randomUUID();
        List<String> actions = new ArrayList<>();
        Tree marked = Leaves.replace(entry.object, (path, leaf) -> {
            if ((entry.secrets.contains(path) || isSecret.test(leaf)) && !isIdentity(path)) {
                String key = "value" + (decrypted.size() + 1);
                decrypted.put(key, leaf);
                actions.add("{{ toJson .Values." + DECRYPTED + "." + key + " }}");
            } else if (leaf.toString().contains(NO_VALUE)) {
                actions.add(escaped(Json.write(leaf)));
            } else {
                return leaf;
            }
            return marker + (actions.size() - 1);
        });
        return Pattern.compile(marker + "(\\d+)")
                .matcher(escaped(Manifest.write(marked.map())))
                .replaceAll(found -> Matcher.quoteReplacement(actions.get(Integer.parseInt(found.group(1)))));
    }

    /** By default SOPS encrypts these too, but no plan or log could name an object without them. */
    private static boolean isIdentity(List<String> path) {
        return Set.of("apiVersion", "kind", "metadata.name", "metadata.namespace")
                .contains(String.join(".", path));
    }

    private static String escaped(String text) {
        return text.replace("{{", "{{ \"{{\" }}");
    }

    /** A name that starts with an underscore would not be rendered, and NOTES.txt would be taken for notes. */
    private static String templateName(String source) {
        String path = source.replaceAll("[^\\w./-]", "-").replaceAll("(^|/)[._/]+", "$1");
        return "templates/" + (path.matches(".*\\.(ya?ml|json)") ? path : path + ".yaml");
    }
}
