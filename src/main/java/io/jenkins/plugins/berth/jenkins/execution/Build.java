package io.jenkins.plugins.berth.jenkins.execution;

import hudson.AbortException;
import hudson.EnvVars;
import hudson.FilePath;
import hudson.model.Computer;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.ControlCharacters;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Arguments;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jenkinsci.plugins.credentialsbinding.masking.SecretPatterns;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A Pipeline or freestyle build, as one attempt at a step sees it. */
@Restricted(NoExternalUse.class)
public final class Build {
    /**
     * @param operationId the same for every attempt at one step of one build
     * @param number 1, and more after a restart or a reconnect
     */
    record Attempt(String operationId, int number) {}

    /** @param sensitive the names of the variables that hold secrets */
    record Variables(EnvVars values, Arguments arguments, Set<String> sensitive) {}

    private final Run<?, ?> run;
    private final TaskListener listener;
    private final @Nullable FilePath workspace;
    private final StepLauncher.Source launcher;
    private final Variables variables;
    private final Attempt attempt;

    Build(
            Run<?, ?> run,
            TaskListener listener,
            @Nullable FilePath workspace,
            StepLauncher.Source launcher,
            Variables variables,
            Attempt attempt) {
        this.run = run;
        this.listener = listener;
        this.workspace = workspace;
        this.launcher = launcher;
        this.variables = variables;
        this.attempt = attempt;
    }

    public Run<?, ?> run() {
        return run;
    }

    public TaskListener listener() {
        return listener;
    }

    /** Null for a Pipeline step outside {@code node}. */
    public @Nullable FilePath workspace() {
        return workspace;
    }

    public Map<String, String> environment() {
        return variables.values();
    }

    /** Replaces {@code $NAME} in a freestyle step's argument; in a Pipeline, Groovy has done that. Null gives "". */
    public String expand(@Nullable String argument) {
        return argument == null ? "" : arguments().expand(argument);
    }

    public Arguments arguments() {
        return variables.arguments();
    }

    /** See {@link Arguments#get}. */
    public <T> T get(Argument<T> argument) {
        return arguments().get(argument);
    }

    /** See {@link Arguments#find}. */
    public <T> Optional<T> find(Argument<T> argument) {
        return arguments().find(argument);
    }

    public void warn(String warning) {
        listener.getLogger().println("Warning: " + ControlCharacters.escape(masked(warning)));
    }

    /** A failure as this build's user should read it. */
    AbortException explain(BerthException failure) {
        return new AbortException(ControlCharacters.escape(masked(arguments().word(failure.failure()))));
    }

    private String masked(String message) {
        List<String> secrets = boundSecrets();
        return secrets.isEmpty()
                ? message
                : SecretPatterns.getAggregateSecretPattern(secrets)
                        .matcher(message)
                        .replaceAll("****");
    }

    /** The values of password parameters and of the credentials that are bound around the step. */
    public List<String> boundSecrets() {
        return Stream.concat(
                        variables.sensitive().stream().map(variables.values()::get), arguments().passwords().stream())
                .filter(Objects::nonNull)
                .filter(secret -> !secret.isEmpty())
                .toList();
    }

    /** Names this step of this build, and stays the same across restarts and reconnects. */
    public String operationId() {
        return attempt.operationId();
    }

    /** Whether an earlier attempt may have done some or all of the work. */
    public boolean isResumed() {
        return attempt.number() > 1;
    }

    /** Whether {@link #onAgent} runs in the controller's process: on the built-in node, or outside {@code node}. */
    public boolean isOnController() {
        return workspace == null || !workspace.isRemote();
    }

    /**
     * Runs the work and waits for it. An interruption is passed on, and thrown once the work has stopped, with
     * the work's own failure suppressed in it.
     */
    @SuppressWarnings("unchecked")
    public <T> T onAgent(AgentWork<T> work) throws IOException, InterruptedException {
        Object result = AgentCall.run(
                workspace == null ? FilePath.localChannel : workspace.getChannel(),
                new RemoteWork(work, place(), LogLines.to(listener), arguments().face()));
        return (T) Objects.requireNonNull(result);
    }

    /** The build's variables as the engine is to read them where the build runs. */
    public Map<String, String> engineVariables() {
        Computer computer = workspace == null ? null : workspace.toComputer();
        boolean windows = computer == null ? File.separatorChar != '/' : Boolean.FALSE.equals(computer.isUnix());
        Map<String, String> exact = windows ? EngineVariables.onWindows(environment()) : new HashMap<>(environment());
        return isOnController() ? EngineVariables.onController(exact) : exact;
    }

    private AgentPlace place() {
        if (workspace == null) {
            return new AgentPlace(new HashMap<>(engineVariables()), null);
        }
        return AgentPlace.in(workspace, launcher, variables.values(), new HashMap<>(engineVariables()));
    }
}
