package io.jenkins.plugins.berth.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A sandbox driven through the {@code berth} command, since the engine's and the plugin's tests lack its classes. */
record SandboxProcess(Path directory) {
    private static final String MAIN_CLASS = "io.jenkins.plugins.berth.cli.Berth";

    static SandboxProcess inNewDirectory() {
        try {
            return new SandboxProcess(Files.createTempDirectory("berth-test-sandbox"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the kubeconfig. The sandbox ends with this JVM at the latest. */
    Path up() {
        return Path.of(run("up", "--end-with", ProcessHandle.current().pid()).strip());
    }

    String run(Object... arguments) {
        List<String> command = new ArrayList<>(berth());
        command.add("sandbox");
        command.addAll(Outcome.words(arguments));
        command.add("--dir=" + directory);
        return Outcome.of(new ProcessBuilder(command)).succeeded();
    }

    /** In the command's own build, the launcher would start a second build over the running one. */
    private static List<String> berth() {
        if (SandboxProcess.class.getResource("/" + MAIN_CLASS.replace('.', '/') + ".class") == null) {
            return List.of(Path.of("berth").toAbsolutePath().toString());
        }
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                MAIN_CLASS);
    }
}
