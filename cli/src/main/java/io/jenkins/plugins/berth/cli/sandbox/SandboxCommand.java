package io.jenkins.plugins.berth.cli.sandbox;

import io.jenkins.plugins.berth.cli.BerthCommand;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code berth sandbox}. */
@Command(
        name = "sandbox",
        description = "Run a disposable Kubernetes control plane on this machine. It runs no containers.",
        subcommands = {SandboxCommand.Up.class, SandboxCommand.Down.class, SandboxCommand.RestartApi.class})
final class SandboxCommand {
    abstract static class InDirectory extends BerthCommand {
        @Option(
                names = "--dir",
                paramLabel = "DIR",
                description = "Where the sandbox keeps its state. Default: BERTH_SANDBOX_DIR, or Berth's cache.")
        private @Nullable Path directory;

        Sandbox sandbox() {
            return directory == null ? Sandbox.of(environment()) : Sandbox.in(directory, environment());
        }
    }

    @Command(name = "up", description = "Start the sandbox unless it is running, and print its kubeconfig's path.")
    static final class Up extends InDirectory {
        @Option(
                names = "--end-with",
                paramLabel = "PID",
                description = "End a sandbox that this command starts when that process ends.")
        private @Nullable Long owner;

        @Override
        protected int run() {
            out().println((owner == null ? sandbox() : sandbox().endingWith(owner)).up(events()));
            return 0;
        }
    }

    @Command(name = "down", description = "Stop the sandbox and delete its data.")
    static final class Down extends InDirectory {
        @Override
        protected int run() {
            sandbox().down();
            return 0;
        }
    }

    @Command(name = "restart-api", description = "Kill the API server, and wait until it is back with the same data.")
    static final class RestartApi extends InDirectory {
        @Override
        protected int run() {
            sandbox().restartApiServer();
            return 0;
        }
    }
}
