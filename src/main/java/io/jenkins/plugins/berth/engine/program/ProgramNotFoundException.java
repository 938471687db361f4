package io.jenkins.plugins.berth.engine.program;

import io.jenkins.plugins.berth.engine.BerthException;

/** A program is not installed where it was to run. */
public final class ProgramNotFoundException extends BerthException {
    private static final long serialVersionUID = 1L;

    public ProgramNotFoundException(ProgramCall call) {
        super("cannot run " + call.program() + ": "
                + (call.namesFile() ? "there is no such executable file" : "it is not on PATH"));
    }
}
