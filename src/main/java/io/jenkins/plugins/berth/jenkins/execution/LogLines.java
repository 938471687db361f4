package io.jenkins.plugins.berth.jenkins.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import hudson.console.LineTransformationOutputStream;
import hudson.model.TaskListener;
import hudson.remoting.RemoteOutputStream;
import java.io.PrintStream;

/** The way from an agent to a log. The listener itself would have the agent fetch some fifty classes first. */
final class LogLines extends LineTransformationOutputStream {
    private final TaskListener listener;

    private LogLines(TaskListener listener) {
        this.listener = listener;
    }

    /** Takes whole lines of UTF-8. What an agent writes during a call is in the log when that call returns. */
    static RemoteOutputStream to(TaskListener listener) {
        return new RemoteOutputStream(new LogLines(listener));
    }

    @Override
    protected void eol(byte[] line, int length) {
        PrintStream log = listener.getLogger();
        log.print(new String(line, 0, length, UTF_8));
        log.flush();
    }
}
