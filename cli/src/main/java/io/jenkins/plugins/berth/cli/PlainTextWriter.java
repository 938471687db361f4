package io.jenkins.plugins.berth.cli;

import io.jenkins.plugins.berth.engine.ControlCharacters;
import java.io.PrintWriter;
import java.io.Writer;

/** Passes text on with its control characters escaped. */
final class PlainTextWriter extends Writer {
    private final PrintWriter target;

    /** Whether a carriage return waits to be told if a line feed follows. */
    private boolean returnHeld;

    PlainTextWriter(PrintWriter target) {
        this.target = target;
    }

    @Override
    public void write(char[] characters, int offset, int length) {
        String text = (returnHeld ? "\r" : "").concat(new String(characters, offset, length));
        returnHeld = text.endsWith("\r");
        target.write(ControlCharacters.escape(returnHeld ? text.substring(0, text.length() - 1) : text));
    }

    @Override
    public void flush() {
        target.flush();
    }

    @Override
    public void close() {
        target.close();
    }
}
