package io.jenkins.plugins.berth.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.testing.Eventually;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class WaitingTest {
    private final Workplace here = new Workplace();

    @Test
    void statusNamesACrashLoopAndAWaitOutlastsIt() {
        here.berth("install shop CHART --set pod.fail=crash-loop,pod.log=no-database")
                .succeeded();
        Eventually.holds(
                "the crash loop",
                () -> here.berth("status shop").succeeded().contains("container shop keeps crashing"));

        assertThat(here.berth("upgrade shop CHART --reuse-values --wait --timeout 2s")
                        .failed())
                .contains("timed out after 2s", "container shop keeps crashing", "no-database");
    }

    @Test
    void stableForFailsAnAppThatIsReadyUntilItCrashes() {
        String line = "install shop CHART --stable-for 5m --grace-period 0s --set pod.fail=crash-loop,pod.run-time=1s";

        assertThat(here.berth(line).failed()).contains("failed: container shop keeps crashing");
        assertThat(here.history("shop")).containsExactly("1 failed");
    }
}
