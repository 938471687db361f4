package io.jenkins.plugins.berth.jenkins.execution;

import hudson.EnvVars;
import hudson.FilePath;
import hudson.slaves.WorkspaceList;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where an {@link AgentWork} runs, as the controller describes it to the agent.
 *
 * @param environment the variables as the engine is to read them
 * @param workspace null outside {@code node}
 */
record AgentPlace(HashMap<String, String> environment, @Nullable Workspace workspace) implements Serializable {
    /** The step's directory, the temporary one beside it, and the way to its launcher. */
    record Workspace(String directory, String temporary, LaunchedPrograms.Shell shell) implements Serializable {}

    /** @param variables for programs, from which the engine's are made */
    static AgentPlace in(
            FilePath workspace,
            StepLauncher.Source launcher,
            EnvVars variables,
            HashMap<String, String> engineVariables) {
        // Exported anew for each call, as remoting takes it back once the agent has dropped its one copy.
        LaunchedPrograms.Shell shell = workspace
                .getChannel()
                .export(LaunchedPrograms.Shell.class, new StepLauncher(launcher, workspace, variables));
        FilePath temporary = Objects.requireNonNullElse(WorkspaceList.tempDir(workspace), workspace);
        return new AgentPlace(
                engineVariables,
                new Workspace(workspace.getRemote(), temporary.getRemote(), Objects.requireNonNull(shell)));
    }

    Agent agent(Events events) {
        return new Agent(workspace == null ? null : workspace.directory(), environment, events, programs(events));
    }

    private ProgramRunner programs(Events events) {
        if (workspace == null) {
            return ProgramRunner.refusing("that needs a workspace, so run this step inside node { }");
        }
        Path directory = Path.of(workspace.directory());
        // Windows has neither sh nor named pipes among its files.
        return File.separatorChar == '/'
                ? new LaunchedPrograms(workspace.shell(), directory, Path.of(workspace.temporary()), events::progress)
                : ProgramRunner.local(environment, directory, events::progress);
    }
}
