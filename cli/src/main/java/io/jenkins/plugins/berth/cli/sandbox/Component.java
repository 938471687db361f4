package io.jenkins.plugins.berth.cli.sandbox;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** One running program of the control plane. It cannot outlive the process that started it. */
final class Component {
    /**
     * The shell becomes the program, after forking a watcher that kills it once standard input closes. The system
     * closes that pipe when the supervisor ends, even by SIGKILL, which no shutdown hook would see.
     */
    private static final String TETHER =
            "exec 3<&0; (read -r _ <&3; kill -KILL $$) >/dev/null 2>&1 &" + " exec \"$@\" </dev/null 3<&-";

    private static final int REPORTED_LINES = 5;

    private final String name;
    private final List<String> command;
    private final SandboxFiles files;
    private final Process process;

    private Component(String name, List<String> command, SandboxFiles files, Process process) {
        this.name = name;
        this.command = command;
        this.files = files;
        this.process = process;
    }

    static Component start(String name, List<String> command, SandboxFiles files) throws IOException {
        List<String> tethered = new ArrayList<>(List.of("/bin/sh", "-c", TETHER, name));
        tethered.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(tethered)
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(files.log(name).toFile()));
        // The user's ETCD_* and proxy settings are meant for other clusters.
        builder.environment().keySet().retainAll(List.of("PATH", "LD_LIBRARY_PATH"));
        if (System.getProperty("os.arch").equals("aarch64")) {
            builder.environment().put("ETCD_UNSUPPORTED_ARCH", "arm64");
        }
        Process process = builder.start();
        files.write(files.pidFile(name).path(), Long.toString(process.pid()));
        return new Component(name, command, files, process);
    }

    Process process() {
        return process;
    }

    Component revived() throws IOException {
        return process.isAlive() ? this : start(name, command, files);
    }

    void requireAlive() throws IOException {
        if (!process.isAlive()) {
            List<String> log = new String(Files.readAllBytes(files.log(name)), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
            List<String> last = log.subList(Math.max(0, log.size() - REPORTED_LINES), log.size());
            throw new BerthException(name + " ended with status " + process.exitValue() + ". The end of "
                    + files.log(name) + ":\n  " + String.join("\n  ", last));
        }
    }
}
