package io.jenkins.plugins.berth.jenkins.execution;

import hudson.EnvVars;
import hudson.model.EnvironmentContributingAction;
import hudson.model.InvisibleAction;
import hudson.model.Run;
import java.util.Map;
import java.util.TreeMap;

/** The results of a freestyle build's steps, as variables for the steps after them. */
final class ExportedVariables extends InvisibleAction implements EnvironmentContributingAction {
    private final TreeMap<String, String> variables;

    private ExportedVariables(Map<String, String> variables) {
        this.variables = new TreeMap<>(variables);
    }

    static void addTo(Run<?, ?> build, Map<String, String> variables) {
        build.addAction(new ExportedVariables(variables));
    }

    @Override
    public void buildEnvironment(Run<?, ?> build, EnvVars environment) {
        environment.putAll(variables);
    }
}
