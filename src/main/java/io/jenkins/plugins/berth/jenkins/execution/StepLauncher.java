package io.jenkins.plugins.berth.jenkins.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import hudson.EnvVars;
import hudson.FilePath;
import hudson.Launcher;
import hudson.Proc;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** The controller's half of running a program: it alone has the step's launcher, with what the blocks around it add. */
final class StepLauncher implements LaunchedPrograms.Shell {
    /** Asked only when a program is to run. */
    interface Source {
        Launcher get() throws IOException, InterruptedException;
    }

    private final Source launcher;
    private final FilePath workspace;
    private final EnvVars environment;

    StepLauncher(Source launcher, FilePath workspace, EnvVars environment) {
        this.launcher = launcher;
        this.workspace = workspace;
        this.environment = new EnvVars(environment);
        // A launcher expands variables in values.
        this.environment.replaceAll((name, value) -> value.replace("$", "$$"));
    }

    @Override
    public LaunchedPrograms.Exit run(String script) throws IOException, InterruptedException {
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        Proc shell = launcher.get()
                .launch()
                .cmds("sh", script)
                .envs(environment)
                .pwd(workspace)
                .stdout(said)
                .quiet(true)
                .start();
        try {
            return new LaunchedPrograms.Exit(shell.join(), said.toString(UTF_8).strip());
        } catch (InterruptedException e) {
            shell.kill();
            throw e;
        }
    }
}
