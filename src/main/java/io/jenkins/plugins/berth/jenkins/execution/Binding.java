package io.jenkins.plugins.berth.jenkins.execution;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What a block step gives its body. It holds secrets as they are, so it cannot be serialized. */
@Restricted(NoExternalUse.class)
public final class Binding {
    record PrivateFile(String variable, String name, String content) {}

    final Map<String, String> variables = new TreeMap<>();
    final Map<String, String> secretVariables = new TreeMap<>();
    final List<PrivateFile> files = new ArrayList<>();
    final List<String> masked = new ArrayList<>();

    public Binding variables(Map<String, String> plain) {
        variables.putAll(plain);
        return this;
    }

    /** Masked in the log and in the recorded arguments of steps. */
    public Binding secretVariable(String name, String value) {
        secretVariables.put(name, value);
        return mask(value);
    }

    /** A file beside the workspace that only the build's user can read; the variable holds its path. */
    public Binding file(String variable, String name, String content) {
        files.add(new PrivateFile(variable, name, content));
        return this;
    }

    public Binding mask(String secret) {
        masked.add(secret);
        return this;
    }
}
