package io.jenkins.plugins.berth.engine.program;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.UserEnvironment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs programs as children of this process. */
final class LocalPrograms implements ProgramRunner {
    private final Map<String, String> environment;
    private final Path directory;
    private final Consumer<String> errorLines;

    LocalPrograms(Map<String, String> environment, Path directory, Consumer<String> errorLines) {
        this.environment = environment;
        this.directory = directory;
        this.errorLines = errorLines;
    }

    @Override
    public ProgramResult run(ProgramCall call) {
        CancelledException.throwIfInterrupted();
        Process process = start(call);
        try {
            return new ProgramCapture(call, errorLines).of(process);
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                process.destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    private Process start(ProgramCall call) {
        try {
            Path workingDirectory = directory.resolve(call.directory());
            if (!Files.isDirectory(workingDirectory)) {
                throw new BerthException(
                        "cannot run " + call.program() + ": there is no directory " + workingDirectory);
            }
            ProcessBuilder builder = new ProcessBuilder().directory(workingDirectory.toFile());
            builder.environment().putAll(environment);
            List<String> words = new ArrayList<>(call.arguments());
            words.add(0, executable(call, workingDirectory, builder.environment()));
            builder.environment().putAll(call.environment());
            return builder.command(words).start();
        } catch (IOException e) {
            throw new BerthException("cannot run " + call.program() + ": " + e.getMessage(), e);
        } catch (IllegalArgumentException e) {
            // Its message would quote the value, which may be a secret.
            throw new BerthException(
                    "cannot run " + call.program() + ": a path or variable has a character that is not allowed");
        }
    }

    /** Java would search its own PATH, not the user's. */
    private static String executable(ProgramCall call, Path workingDirectory, Map<String, String> variables) {

        Map<String, String> searchPath = new HashMap<>();
        // Windows calls it "Path".
        variables.forEach((name, value) ->
                searchPath.put(File.separatorChar == '/' ? name : name.toUpperCase(Locale.ROOT), value));
        Optional<Path> found = call.namesFile()
                ? Stream.of(call.program(), call.program() + ".exe")
                        .map(workingDirectory::resolve)
                        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                        .findFirst()
                : new UserEnvironment(searchPath).onPath(call.program());
        return found.orElseThrow(() -> new ProgramNotFoundException(call)).toString();
    }
}
