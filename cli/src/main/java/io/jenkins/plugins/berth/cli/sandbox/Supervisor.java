package io.jenkins.plugins.berth.cli.sandbox;

import io.jenkins.plugins.berth.cli.sandbox.node.SimulatedNode;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.UserEnvironment;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The background process of a sandbox: it keeps the control plane running and plays the node. */
final class Supervisor {
    static final String NAME = "supervisor";

    private static final String NO_OWNER = "none";
    private static final long CHECK_INTERVAL_MILLIS = 250;
    private static final List<String> JVM_OPTIONS =
            List.of("-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError");

    private Supervisor() {}

    static Process launch(SandboxFiles files, Programs programs, OptionalLong owner, UserEnvironment user)
            throws IOException {
        List<String> command = new ArrayList<>();
        // Detached, so that neither Ctrl-C nor closing the terminal that started it ends the sandbox.
        user.onPath("setsid").or(() -> user.onPath("nohup")).ifPresent(detach -> command.add(detach.toString()));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JVM_OPTIONS);
        command.add(Supervisor.class.getName());
        command.add(files.cluster().toString());
        command.add(owner.isPresent() ? Long.toString(owner.getAsLong()) : NO_OWNER);
        programs.all().forEach(program -> command.add(program.toString()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(files.log(NAME).toFile());
        // Not an argument: the system reports only the start of a long command line, and PidFile reads that.
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = builder.start();
        files.write(files.pidFile(NAME).path(), Long.toString(process.pid()));
        return process;
    }

    /** Takes the cluster's folder, the owner's process id, and the paths of the three programs. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        SandboxFiles files = new SandboxFiles(Path.of(arguments[0], "..").normalize());
        Programs programs = new Programs(Path.of(arguments[2]), Path.of(arguments[3]), Path.of(arguments[4]));
        try {
            supervise(files, programs, owner(arguments[1]));
            files.deleteCluster();
            System.exit(0);
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            System.getLogger(Supervisor.class.getName()).log(System.Logger.Level.ERROR, "giving up", e);
            String reason = e instanceof BerthException ? e.getMessage() : e.toString();
            files.write(files.failure(), "the sandbox failed: " + reason);
        } finally {
            System.exit(1);
        }
    }

    private static Optional<ProcessHandle> owner(String pid) {
        return pid.equals(NO_OWNER)
                ? Optional.empty()
                : Optional.of(ProcessHandle.of(Long.parseLong(pid))
                        .orElseThrow(() -> new BerthException("its owner, process " + pid + ", has ended")));
    }

    private static void supervise(SandboxFiles files, Programs programs, Optional<ProcessHandle> owner)
            throws IOException, InterruptedException, GeneralSecurityException {
        Clock clock = Clock.systemUTC();
        SecureRandom random = new SecureRandom();
        Credentials credentials = Credentials.create(files, clock.instant(), random);
        ControlPlane controlPlane =
                new ControlPlane(new CommandLines(programs, files, credentials, Ports.free(random)));
        try {
            controlPlane.start();
            SimulatedNode.start(Connection.kubeconfigFile(files.kubeconfig()).build(), credentials.tls(), clock);
            controlPlane.announceReady();
            // Once its directory is deleted, no command could find this sandbox to stop it.
            while (owner.map(ProcessHandle::isAlive).orElse(true) && Files.exists(files.cluster())) {
                Thread.sleep(CHECK_INTERVAL_MILLIS);
                controlPlane.revive();
            }
        } finally {
            controlPlane.stop();
        }
    }
}
