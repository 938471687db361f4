package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.UserFiles;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import io.jenkins.plugins.berth.engine.program.Sops;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What Helmfile's files may reach: the user's files, variables and programs. Several threads may use it. */
public final class Workspace {
    /** A shorter secret is part of too many other texts. */
    private static final int SHORTEST_PART = 4;

    final UserFiles files;
    final Map<String, String> variables;
    final ProgramRunner programs;
    final Events events;
    private final Map<String, Sops.Decrypted> decrypted = new ConcurrentHashMap<>();
    private final Set<String> stateSecrets = ConcurrentHashMap.newKeySet();

    public Workspace(Path folder, Map<String, String> variables, ProgramRunner programs, Events events) {
        this.files = new UserFiles(folder);
        this.variables = Map.copyOf(variables);
        this.programs = programs;
        Set<String> warned = ConcurrentHashMap.newKeySet();
        this.events = new Events() {
            @Override
            public void progress(String message) {
                events.progress(message);
            }

            // What many releases share would be warned of once for each.
            @Override
            public void warning(String message) {
                if (warned.add(message)) {
                    events.warning(message);
                }
            }
        };
    }

    /** Empty if it is not set. */
    String variable(String name) {
        return variables.getOrDefault(name, "");
    }

    /** The files that a name or glob finds. If there are none, the handler says whether that is an error. */
    List<Path> find(Path directory, YamlNode name, String missingFileHandler) {
        String pattern = Sops.fileName(name.text());
        SecretReferences.refuse(pattern, path -> name.place());
        if (isRemote(pattern)) {
            throw name.error("Berth does not support remote files in a Helmfile; check them out beside it");
        }
        List<Path> found = pattern.isEmpty() ? List.of() : files.matching(directory, pattern);
        if (found.isEmpty()) {
            String missing = "no file matches \"" + pattern + "\" in " + files.shown(directory);
            switch (missingFileHandler) {
                case "Warn" -> events.warning(name.place() + ": " + missing);
                case "Info" -> events.progress(name.place() + ": " + missing);
                case "Debug" -> {}
                default -> throw name.error(missing);
            }
        }
        return found;
    }

    static boolean isRemote(String name) {
        return name.contains("::") || name.contains("://");
    }

    /** A values file as YAML: decrypted if SOPS encrypted it, and then rendered if its name ends in .gotmpl. */
    SourceText read(Path file, Supplier<? extends Object> data) {
        String name = files.shown(file);
        String written = files.text(file);
        Sops.Decrypted clear = decrypt(written, () -> name);
        String text = name.endsWith(".gotmpl")
                ? new Templates(this, UserFiles.parent(file)).render(name, clear.text(), data.get())
                : clear.text();
        return new SourceText(name, written, text, clear.secretPaths());
    }

    /** Runs sops once for a file that many releases share. */
    Sops.Decrypted decrypt(String text, Supplier<String> name) {
        return Sops.hasEncryptedValues(text)
                ? decrypted.computeIfAbsent(text, same -> Sops.open(text, name.get(), programs))
                : new Sops.Decrypted(text, List.of());
    }

    /** Notes a value that was encrypted among the state values, which templates may put anywhere. */
    void addStateSecret(String text) {
        stateSecrets.add(text);
        stateSecrets.add(Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
    }

    boolean holdsStateSecret(Object value) {
        String text = value instanceof Double number && number == number.longValue()
                ? String.valueOf(number.longValue())
                : value.toString();
        return stateSecrets.stream()
                .anyMatch(secret -> secret.length() < SHORTEST_PART ? text.equals(secret) : text.contains(secret));
    }

    public Events events() {
        return events;
    }

    public <T> T masking(Supplier<T> work) {
        return work.get();
    }
}
