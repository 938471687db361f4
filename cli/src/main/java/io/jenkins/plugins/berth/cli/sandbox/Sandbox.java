package io.jenkins.plugins.berth.cli.sandbox;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.UserEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The local cluster that lives in one directory. Any number of threads and processes may use the same one. */
public final class Sandbox {
    private static final Duration START_TIMEOUT = Duration.ofMinutes(5);

    private final SandboxFiles files;
    private final Map<String, String> environment;
    private final OptionalLong owner;

    private Sandbox(SandboxFiles files, Map<String, String> environment, OptionalLong owner) {
        this.files = files;
        this.environment = environment;
        this.owner = owner;
    }

    /** The sandbox in {@code BERTH_SANDBOX_DIR}, or else in the user's cache. */
    public static Sandbox of(Map<String, String> environment) {
        UserEnvironment user = new UserEnvironment(environment);
        return in(
                user.variable("BERTH_SANDBOX_DIR").map(Path::of).orElseGet(() -> ProgramSources.cacheOf(user)
                        .resolve("sandbox")),
                environment);
    }

    /** The sandbox in a directory that is missing, empty or a sandbox's already. */
    public static Sandbox in(Path directory, Map<String, String> environment) {
        try {
            // Processes are recognised by this path, so every spelling of it has to give the same text.
            SandboxFiles files =
                    new SandboxFiles(directory.toFile().getCanonicalFile().toPath());
            return new Sandbox(files, Map.copyOf(environment), OptionalLong.empty());
        } catch (IOException e) {
            throw new BerthException("cannot use " + directory + " for a sandbox: " + e, e);
        }
    }

    /** If {@link #up} has to start the cluster, the cluster ends when the given process does, however that ends. */
    public Sandbox endingWith(long pid) {
        return new Sandbox(files, environment, OptionalLong.of(pid));
    }

    /**
     * Starts the cluster unless it runs already, installing its programs if need be.
     *
     * @return an administrator's kubeconfig
     */
    public Path up(Events events) {
        if (owner.isPresent() && ProcessHandle.of(owner.getAsLong()).isEmpty()) {
            throw new BerthException("there is no process " + owner.getAsLong() + " for the sandbox to end with");
        }
        attempt("start", () -> {
            files.claimDirectory();
            LockFile.holding(files.lock(), () -> {
                if (isRunning()) {
                    awaitReady(this::isRunning);
                } else {
                    start(events);
                }
            });
        });
        return files.kubeconfig();
    }

    /** Ends the cluster, if there is one, and deletes its data. The logs stay. */
    public void down() {
        if (files.exists()) {
            attempt("stop", () -> LockFile.holding(files.lock(), this::remove));
        }
    }

    /** Kills the API server and waits until its successor serves the same data at the same address. */
    void restartApiServer() {
        attempt("restart", () -> {
            if (!isRunning()) {
                throw new BerthException("no sandbox is running in " + files.directory());
            }
            LockFile.holding(files.lock(), () -> {
                files.pidFile(Programs.API_SERVER).kill();
                awaitReady(this::isRunning);
            });
        });
    }

    private boolean isRunning() throws IOException {
        return files.pidFile(Supervisor.NAME).running().isPresent();
    }

    private void start(Events events) throws IOException, InterruptedException {
        UserEnvironment user = new UserEnvironment(environment);
        Programs programs = new ProgramSources(environment, events).find();
        remove();
        files.createCluster();
        events.progress("Starting a sandbox in " + files.directory() + " (its node is simulated: no container runs)");
        Process supervisor = Supervisor.launch(files, programs, owner, user);
        try {
            // Not by its pid file: while a process is being started, the system shows no command line for it.
            awaitReady(supervisor::isAlive);
        } catch (IOException | InterruptedException | RuntimeException e) {
            supervisor.destroyForcibly().onExit().join();
            remove();
            throw e;
        }
    }

    private void awaitReady(Poll.Condition supervised) throws IOException, InterruptedException {
        Poll.until("the sandbox to be ready; see " + files.log("*"), START_TIMEOUT, () -> {
            if (!supervised.holds()) {
                throw new BerthException(
                        Files.exists(files.failure())
                                ? Files.readString(files.failure())
                                : "the sandbox's supervisor ended; see " + files.log(Supervisor.NAME));
            }
            Optional<ProcessHandle> apiServer =
                    files.pidFile(Programs.API_SERVER).running();
            return apiServer.isPresent()
                    && Files.exists(files.ready())
                    && Long.parseLong(Files.readString(files.ready()))
                            == apiServer.get().pid();
        });
    }

    private void remove() throws IOException, InterruptedException {
        // The supervisor goes first, or it would start the others again.
        for (String name : List.of(Supervisor.NAME, Programs.CONTROLLER_MANAGER, Programs.API_SERVER, Programs.ETCD)) {
            files.pidFile(name).kill();
        }
        files.deleteCluster();
    }

    private void attempt(String verb, LockFile.Work work) {
        try {
            work.run();
        } catch (IOException e) {
            throw new BerthException("cannot " + verb + " the sandbox in " + files.directory() + ": " + e, e);
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        }
    }
}
