package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.format.JUnitXml;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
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

    /** A case for each test that ran, with its log. */
    public String toJUnitXml() {
        String suite = revision.release().namespace() + "." + revision.release().name();
        List<JUnitXml.Case> cases = new ArrayList<>();
        for (HookRun test : tests) {
            cases.add(new JUnitXml.Case(
                    suite,
                    test.object().name(),
                    Duration.between(test.started(), test.completed()),
                    test.succeeded() ? "" : cause,
                    test.log()));
        }
        if (!passed() && tests.stream().allMatch(HookRun::succeeded)) {
            cases.add(new JUnitXml.Case(suite, "starting a test", Duration.ZERO, cause, ""));
        }
        return JUnitXml.write(cases);
    }
}
