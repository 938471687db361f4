package io.jenkins.plugins.berth.cli;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.io.Console;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A command that does work, as opposed to one that only groups others. A signal interrupts its thread. */
public abstract class BerthCommand {
    private @Nullable Invocation invocation;

    /** Returns the exit status. A {@code BerthException} becomes one line on standard error and status 1. */
    protected abstract int run();

    final int runIn(Invocation invocation) {
        this.invocation = invocation;
        return run();
    }

    protected final InputStream in() {
        return invocation().in();
    }

    /** Buffered: flush it if a reader is waiting. */
    protected final PrintWriter out() {
        return invocation().out();
    }

    /** For manifests, which a program must get byte for byte. In a terminal it is {@link #out}. */
    protected final PrintWriter manifestOut() {
        return isTerminal(System.console()) ? out() : invocation().verbatim();
    }

    protected final PrintWriter err() {
        return invocation().err();
    }

    protected final Map<String, String> environment() {
        return invocation().environment();
    }

    protected final Events events() {
        return Events.toLines(err()::println);
    }

    /** Runs programs in the working directory, and passes their standard error on. */
    protected final ProgramRunner programs() {
        return ProgramRunner.local(environment(), Path.of(""), err()::println);
    }

    /** Runs another command on the same streams, and returns its exit status. */
    protected final int berth(List<String> arguments, Map<String, String> environment) {
        return Berth.run(new Invocation(in(), out(), err(), environment), arguments);
    }

    /** From Java 22 on there can be a console without a terminal, and a method that tells. */
    private static boolean isTerminal(@Nullable Console console) {
        try {
            return console != null
                    && (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }

    private Invocation invocation() {
        return Objects.requireNonNull(invocation, "the command is not running");
    }
}
