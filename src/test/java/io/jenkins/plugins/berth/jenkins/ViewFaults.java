package io.jenkins.plugins.berth.jenkins;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** When Berth throws inside a view's expression, Jenkins only logs it, and serves the page with that part missing. */
final class ViewFaults extends Handler {
    private static final Logger EXPRESSIONS = Logger.getLogger("hudson.ExpressionFactory2$JexlExpression");

    private final Queue<String> faults = new ConcurrentLinkedQueue<>();

    static ViewFaults watch() {
        ViewFaults watcher = new ViewFaults();
        EXPRESSIONS.addHandler(watcher);
        return watcher;
    }

    void assertNoneSinceLastAsked() {
        List<String> seen = List.copyOf(faults);
        faults.clear();
        assertThat(seen).as("exceptions that views swallowed").isEmpty();
    }

    @Override
    public void publish(LogRecord logged) {
        if (logged.getThrown() != null
                && Throwables.getStackTraceAsString(logged.getThrown()).contains("io.jenkins.plugins.berth.")) {
            faults.add(logged.getMessage());
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        EXPRESSIONS.removeHandler(this);
    }
}
