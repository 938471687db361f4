package io.jenkins.plugins.berth.engine.program;

import io.jenkins.plugins.berth.engine.BerthException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** Runs programs with the user's environment and working directory, and shows the user their standard error. */
public interface ProgramRunner {
    /**
     * Runs a program to its end, whatever its exit status. Interrupting the thread kills it, and so does passing the
     * call's limit on time or output.
     *
     * @throws ProgramNotFoundException if there is no such program
     * @throws BerthException if it cannot be started or passes a limit
     */
    ProgramResult run(ProgramCall call);

    /**
     * Runs programs as children of this process.
     *
     * @param environment laid over the variables of this process; its {@code PATH} finds the programs
     * @param errorLines gets each line of standard error as it comes, on another thread
     */
    static ProgramRunner local(Map<String, String> environment, Path directory, Consumer<String> errorLines) {
        return new LocalPrograms(Map.copyOf(environment), directory.toAbsolutePath(), errorLines);
    }

    /** For a place where no program may run; the reason completes "cannot run PROGRAM: ". */
    static ProgramRunner refusing(String reason) {
        return call -> {
            throw new BerthException("cannot run " + call.program() + ": " + reason);
        };
    }
}
