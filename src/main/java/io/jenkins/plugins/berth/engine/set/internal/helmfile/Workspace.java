package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.UserFiles;
import io.jenkins.plugins.berth.engine.format.Leaves;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import io.jenkins.plugins.berth.engine.program.ProgramCall;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import io.jenkins.plugins.berth.engine.program.Sops;
import io.jenkins.plugins.berth.engine.release.SecretTexts;
import io.jenkins.plugins.berth.engine.template.GoValues;
import io.jenkins.plugins.berth.engine.template.Renderer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** What Helmfile's files may reach: the user's files, variables and programs. Several threads may use it. */
public final class Workspace {
    /** A shorter secret is part of too many other texts. */
    private static final int SHORTEST_PART = 4;

    final UserFiles files;
    final Map<String, String> variables;
    final ProgramRunner programs;
    final Events events;
    final Renderer.DerivedKeys derivedKeys;
    private final boolean altersSecrets;
    private final Map<String, Sops.Decrypted> decrypted;
    private final Map<List<Object>, String> outputs;
    private final Set<String> stateSecrets = ConcurrentHashMap.newKeySet();
    private final Set<String> decryptedValues = ConcurrentHashMap.newKeySet();
    private final Set<String> warned = ConcurrentHashMap.newKeySet();
    private volatile SecretTexts hidden = SecretTexts.of(List.of());

    public Workspace(Path folder, Map<String, String> variables, ProgramRunner programs, Events log) {
        this.files = new UserFiles(folder);
        this.variables = Map.copyOf(variables);
        this.programs = call -> programs.run(call.withErrorsMasked(maskOfPrograms()));
        derivedKeys = new Renderer.DerivedKeys();
        altersSecrets = false;
        decrypted = new ConcurrentHashMap<>();
        outputs = new ConcurrentHashMap<>();
        events = new Events() {
            @Override
            public void progress(String message) {
                log.progress(hidden.mask(message));
            }

            // What many releases share would be warned of once for each.
            @Override
            public void warning(String message) {
                if (warned.add(message)) {
                    log.warning(hidden.mask(message));
                }
            }

            @Override
            public Face face() {
                return log.face();
            }
        };
    }

    private Workspace(Workspace real) {
        files = real.files;
        variables = real.variables;
        programs = ProgramRunner.refusing("this is a trial");
        derivedKeys = real.derivedKeys;
        events = Events.NONE;
        altersSecrets = true;
        decrypted = real.decrypted;
        outputs = real.outputs;
    }

    /** For {@link SecretDependence}. */
    Workspace withOtherSecrets() {
        return new Workspace(this);
    }

    /** They hide the encrypted state values. */
    public Events events() {
        return events;
    }

    /** Hides the encrypted state values in the work's failure. */
    public <T> T masking(Supplier<T> work) {
        try {
            return work.get();
        } catch (BerthException e) {
            throw masked(e);
        }
    }

    /** Hides the encrypted state values. */
    public String mask(String text) {
        return hidden.mask(text);
    }

    BerthException masked(BerthException failure) {
        return hidden.mask(failure.getMessage()).equals(failure.getMessage())
                ? failure
                : failure.with(failure.failure().masked(hidden::mask));
    }

    /** Empty if it is not set. */
    String variable(String name) {
        return variables.getOrDefault(name, "");
    }

    /** What a program prints. With other secrets, a call that was made before prints the same, and any other differs. */
    String output(ProgramCall call) {
        List<Object> key = List.of(
                call.program(),
                call.arguments(),
                call.environment(),
                call.directory(),
                new String(call.input(), UTF_8));
        if (altersSecrets) {
            return outputs.getOrDefault(key, "other");
        }
        String output = GoValues.string(programs.run(call).outputOfSuccess());
        outputs.put(key, output);
        return output;
    }

    /** The files that a name or glob finds. If there are none, the handler says whether that is an error. */
    List<Path> find(Path directory, YamlNode name, String missingFileHandler) {
        String pattern = Sops.fileName(name.text());
        SecretReferences.refuse(pattern, path -> name.place());
        if (pattern.contains("::") || pattern.contains("://")) {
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
                ? decrypted.computeIfAbsent(text, same -> noted(Sops.open(text, name.get(), programs), name.get()))
                : new Sops.Decrypted(text, List.of());
    }

    private Sops.Decrypted noted(Sops.Decrypted clear, String name) {
        Set<List<String>> paths = new HashSet<>(clear.secretPaths());
        for (Object document : Yaml.readDocuments(clear.text(), name)) {
            Leaves.forEach(document, (path, leaf) -> {
                if (paths.contains(path) && !(leaf instanceof Boolean)) {
                    decryptedValues.add(leaf.toString());
                }
            });
        }
        return clear;
    }

    /** For what a program says: it hides all that has been decrypted so far, for the environment or for a release. */
    UnaryOperator<String> maskOfPrograms() {
        Set<String> secrets = new HashSet<>(decryptedValues);
        secrets.addAll(distinctiveStateSecrets());
        return SecretTexts.of(secrets)::mask;
    }

    /** Notes a state value that was encrypted, which templates may put anywhere. Returns what they are to see. */
    Object stateSecret(Object value) {
        if (altersSecrets) {
            return SecretDependence.alter(value);
        }
        stateSecrets.add(value.toString());
        return value;
    }

    /** Call it once secrets have been noted, and before a template can see them. */
    void hideStateSecrets() {
        hidden = SecretTexts.of(distinctiveStateSecrets());
    }

    boolean hasStateSecrets() {
        return !stateSecrets.isEmpty();
    }

    /** Those that can be told from other text. */
    List<String> distinctiveStateSecrets() {
        return stateSecrets.stream()
                .filter(secret -> secret.length() >= SHORTEST_PART)
                .sorted()
                .toList();
    }

    boolean holdsStateSecret(Object value) {
        String text = value.toString();
        return stateSecrets.contains(text) || !hidden.mask(text).equals(text);
    }
}
