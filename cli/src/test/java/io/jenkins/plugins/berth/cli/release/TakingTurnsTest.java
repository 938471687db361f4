package io.jenkins.plugins.berth.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.testing.Outcome;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class TakingTurnsTest {
    private final Workplace here = new Workplace();

    @Test
    void helmBegins() {
        takeTurns(here::helm, here::berth);
    }

    @Test
    void berthBegins() {
        takeTurns(here::berth, here::helm);
    }

    private void takeTurns(Function<String, Outcome> first, Function<String, Outcome> second) {
        first.apply("install shop CHART --set greeting=one").succeeded();
        assertThat(here.greeting("shop")).isEqualTo("one");

        assertThat(second.apply("upgrade --wait shop CHART --set greeting=two").succeeded())
                .startsWith("Release \"shop\" has been upgraded.");
        assertThat(here.greeting("shop")).isEqualTo("two");

        assertThat(first.apply("rollback shop").succeeded()).startsWith("Rollback was a success!");
        assertThat(here.greeting("shop")).isEqualTo("one");

        assertThat(second.apply("history shop").succeeded())
                .containsSubsequence(
                        "superseded",
                        "Install complete",
                        "superseded",
                        "Upgrade complete",
                        "deployed",
                        "Rollback to 1");

        assertThat(first.apply("uninstall shop").succeeded()).isEqualTo("release \"shop\" uninstalled\n");
        here.assertEmpty();
    }
}
