package io.jenkins.plugins.berth.engine.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.format.Leaves;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Decrypts YAML and JSON files by running {@code sops}. The clear text is never written to disk. */
public final class Sops {
    /** helm-secrets' way to ask for what Berth does anyway. */
    private static final String PREFIX = "secrets://";

    private static final String ENCRYPTED = "ENC[AES256_GCM,";
    private static final int NO_KEY = 128;
    private static final Set<Integer> CHANGED = Set.of(24, 25, 51, 52);

    /**
     * A file in clear text.
     *
     * @param secrets for each document that is not empty, the paths of keys and indexes that were encrypted
     */
    public record Decrypted(String text, List<List<List<String>>> secrets) {
        public List<List<String>> secretsOf(int document) {
            return document < secrets.size() ? secrets.get(document) : List.of();
        }

        public List<List<String>> secretPaths() {
            return secrets.stream().flatMap(List::stream).toList();
        }

        @Override
        public String toString() {
            return "Decrypted[hidden]";
        }
    }

    private Sops() {}

    /** A file's name without {@code secrets://}. */
    public static String fileName(String name) {
        return name.startsWith(PREFIX) ? name.substring(PREFIX.length()) : name;
    }

    /** A quick look, which also finds what only quotes an encrypted value. */
    public static boolean hasEncryptedValues(String text) {
        return text.contains(ENCRYPTED);
    }

    /** Decrypts the text if SOPS encrypted it; any other is returned as it is, with no secrets. */
    public static Decrypted open(String text, String name, ProgramRunner programs) {
        List<Object> documents = hasEncryptedValues(text) ? Yaml.readDocuments(text, name) : List.of();
        List<List<List<String>>> secrets =
                documents.stream().map(Sops::encryptedPaths).toList();
        if (documents.stream()
                .noneMatch(document -> Tree.of(document, "sops", "mac").exists())) {
            secrets.stream().flatMap(List::stream).findFirst().ifPresent(path -> {
                throw new BerthException(name + ":" + Yaml.lineOf(text, path).orElse(1) + ": " + String.join(".", path)
                        + " was encrypted by SOPS, but the file lacks the key sops that is needed to decrypt it");
            });
            return new Decrypted(text, List.of());
        }
        return new Decrypted(decrypt(text, name, programs), secrets);
    }

    private static List<List<String>> encryptedPaths(Object document) {
        List<List<String>> paths = new ArrayList<>();
        Leaves.forEach(document, (path, leaf) -> {
            if (leaf.toString().startsWith(ENCRYPTED)
                    && !path.isEmpty()
                    && !path.get(0).equals("sops")) {
                paths.add(path);
            }
        });
        return paths;
    }

    private static String decrypt(String text, String name, ProgramRunner programs) {
        String type = text.stripLeading().startsWith("{") ? "json" : "yaml";
        ProgramCall call = ProgramCall.of("sops", List.of("decrypt", "--filename-override", "input." + type))
                .withInput(text.getBytes(UTF_8));
        String failure = name + " is encrypted by SOPS, and cannot be decrypted: ";
        ProgramResult result;
        try {
            result = programs.run(call);
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            throw new BerthException(failure + e.getMessage(), e);
        }
        if (result.status() == NO_KEY) {
            throw new BerthException(failure + "sops has no key that opens it");
        }
        if (CHANGED.contains(result.status())) {
            throw new BerthException(failure + "it was changed without sops, and no longer matches its MAC");
        }
        if (result.status() != 0) {
            throw new BerthException(
                    failure + "sops ended with status " + result.status() + ": " + result.lastErrors());
        }
        return Utf8.decode(result.output(), name);
    }
}
