package io.jenkins.plugins.berth.engine.program;

import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A program to run and what it is given. No shell reads the arguments. Immutable. */
public final class ProgramCall implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String program;
    private final List<String> arguments;
    private Map<String, String> environment = Map.of();
    private byte[] input = {};
    private String directory = "";
    private Duration timeout = Duration.ofMinutes(5);
    private int outputLimit = 64 << 20;
    private transient @Nullable UnaryOperator<String> mask;

    private ProgramCall(String program, List<String> arguments) {
        this.program = program;
        this.arguments = List.copyOf(arguments);
    }

    /**
     * With no input, five minutes and 64 MiB of output.
     *
     * @param program a name to find on {@code PATH}, or a path, which starts from the call's directory
     */
    public static ProgramCall of(String program, List<String> arguments) {
        return new ProgramCall(program, arguments);
    }

    /** Adds variables to the user's. They may be secret, unlike the arguments, which other processes can see. */
    public ProgramCall withEnvironment(Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(variables);
        ProgramCall call = copy();
        call.environment = Map.copyOf(all);
        return call;
    }

    public ProgramCall withInput(byte[] standardInput) {
        ProgramCall call = copy();
        call.input = standardInput.clone();
        return call;
    }

    /** Runs it in this directory, which starts from the user's working directory if it is relative. */
    public ProgramCall in(String workingDirectory) {
        ProgramCall call = copy();
        call.directory = workingDirectory;
        return call;
    }

    public ProgramCall withTimeout(Duration time) {
        ProgramCall call = copy();
        call.timeout = time;
        return call;
    }

    public ProgramCall withOutputLimit(int bytes) {
        ProgramCall call = copy();
        call.outputLimit = bytes;
        return call;
    }

    /** Passes its standard error through the mask before that is shown or quoted. A serialized call loses the mask. */
    public ProgramCall withErrorsMasked(UnaryOperator<String> hiding) {
        ProgramCall call = copy();
        call.mask = hiding;
        return call;
    }

    public String program() {
        return program;
    }

    /** Whether the program is a path, rather than a name to find on {@code PATH}. */
    public boolean namesFile() {
        return program.contains("/") || program.contains("\\");
    }

    public List<String> arguments() {
        return arguments;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public byte[] input() {
        return input.clone();
    }

    /** Empty for the user's working directory. */
    public String directory() {
        return directory;
    }

    Duration timeout() {
        return timeout;
    }

    int outputLimit() {
        return outputLimit;
    }

    String masked(String errors) {
        return mask == null ? errors : mask.apply(errors);
    }

    private ProgramCall copy() {
        ProgramCall call = new ProgramCall(program, arguments);
        call.environment = environment;
        call.input = input;
        call.directory = directory;
        call.timeout = timeout;
        call.outputLimit = outputLimit;
        call.mask = mask;
        return call;
    }
}
