package io.jenkins.plugins.berth.jenkins.execution;

import hudson.EnvVars;
import hudson.util.Secret;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;

/** A block's variables. It is saved with the running build, so secret values are kept encrypted. */
final class BoundVariables extends EnvironmentExpander {
    private static final long serialVersionUID = 1L;

    private final TreeMap<String, String> plain;
    private final TreeMap<String, String> encrypted = new TreeMap<>();

    BoundVariables(Map<String, String> plain, Map<String, String> secret) {
        this.plain = new TreeMap<>(plain);
        secret.forEach(
                (name, value) -> encrypted.put(name, Secret.fromString(value).getEncryptedValue()));
    }

    @Override
    public void expand(EnvVars environment) {
        environment.overrideAll(plain);
        encrypted.forEach((name, value) ->
                environment.override(name, Secret.fromString(value).getPlainText()));
    }

    @Override
    public Set<String> getSensitiveVariables() {
        return Set.copyOf(encrypted.keySet());
    }
}
