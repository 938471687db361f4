package io.jenkins.plugins.berth.jenkins.execution;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.program.ProgramCall;
import io.jenkins.plugins.berth.engine.program.ProgramCapture;
import io.jenkins.plugins.berth.engine.program.ProgramNotFoundException;
import io.jenkins.plugins.berth.engine.program.ProgramResult;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs programs where {@code sh} would, from the agent's side. The launchers of {@code container} and {@code
 * docker.inside} drop standard input, and may mix standard error into the output. So the streams, and the script with
 * its secret variables, go through named pipes beside the workspace, which hold nothing on disk.
 */
final class LaunchedPrograms implements ProgramRunner {
    /** Public, as is its result, because remoting calls it through a proxy class. */
    public interface Shell {
        /** Runs a script in the step's directory. An interruption kills it. */
        Exit run(String script) throws IOException, InterruptedException;
    }

    /** With what the launcher itself printed. */
    public record Exit(int status, String said) implements Serializable {}

    private final Shell shell;
    private final Path workspace;
    private final Path temporary;
    private final Consumer<String> errorLines;

    LaunchedPrograms(Shell shell, Path workspace, Path temporary, Consumer<String> errorLines) {
        this.shell = shell;
        this.workspace = workspace;
        this.temporary = temporary;
        this.errorLines = errorLines;
    }

    @Override
    public ProgramResult run(ProgramCall call) {
        String script = script(call);
        try {
            Files.createDirectories(workspace);
            try (PipedProcess process = new PipedProcess(temporary)) {
                process.start(shell, script);
                ProgramResult result = new ProgramCapture(call, errorLines).of(process);
                if (process.hasMarked("missing")) {
                    throw new ProgramNotFoundException(call);
                }
                if (!process.hasMarked("started")) {
                    throw new BerthException(
                            "cannot run " + call.program() + ": " + process.launcherSaid() + result.lastErrors());
                }
                return result;
            }
        } catch (IOException e) {
            throw new BerthException("cannot run " + call.program() + ": " + e.getMessage());
        }
    }

    private static String script(ProgramCall call) {
        List<String> lines = new ArrayList<>(List.of(
                "berth_pipes=${0%/*}",
                "exec <\"$berth_pipes/in\" >\"$berth_pipes/out\" 2>\"$berth_pipes/err\"",
                "CDPATH= cd -- " + quoted(call.directory().isEmpty() ? "." : call.directory()) + " || exit",
                "command -v -- " + quoted(call.program()) + " >/dev/null || { : >\"$berth_pipes/missing\"; exit 127; }",
                ": >\"$berth_pipes/started\""));
        call.environment().forEach((name, value) -> {
            if (!name.matches("[A-Za-z_]\\w*")) {
                throw new BerthException(
                        "cannot run " + call.program() + ": \"" + name + "\" is not a variable's name");
            }
            lines.add("export " + name + "=" + quoted(value));
        });
        lines.add(Stream.concat(Stream.of(call.program()), call.arguments().stream())
                .map(LaunchedPrograms::quoted)
                .collect(Collectors.joining(" ", "exec ", "\n")));
        return String.join("\n", lines);
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
