package io.jenkins.plugins.berth.engine.program;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.Serializable;

/** How a program ended, and what it printed. */
public final class ProgramResult implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String program;
    private final int status;
    private final byte[] output;
    private final String lastErrors;

    ProgramResult(String program, int status, byte[] output, String lastErrors) {
        this.program = program;
        this.status = status;
        this.output = output;
        this.lastErrors = lastErrors;
    }

    public int status() {
        return status;
    }

    /** Standard output, whatever the status. */
    public byte[] output() {
        return output.clone();
    }

    /** The last lines of standard error, which the user has seen already. */
    public String lastErrors() {
        return lastErrors;
    }

    /** Standard output if the status is 0; any other is an error that quotes the last lines of standard error. */
    public byte[] outputOfSuccess() {
        if (status != 0) {
            throw new BerthException(
                    program + " ended with status " + status + (lastErrors.isEmpty() ? "" : ": " + lastErrors));
        }
        return output();
    }
}
