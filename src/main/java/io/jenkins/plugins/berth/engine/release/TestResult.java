package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a release's test hooks did. They stop at the first failure.
 *
 * @param cause why a test failed, or empty
 * @param record null unless {@link OperationOptions.Builder#includeRecord} asked for it
 */
public record TestResult(Revision revision, List<HookRun> tests, String cause, @Nullable ReleaseRecord record)
        implements Serializable {
    public TestResult {
        tests = List.copyOf(tests);
    }

    public boolean passed() {
        return cause.isEmpty();
    }
}
