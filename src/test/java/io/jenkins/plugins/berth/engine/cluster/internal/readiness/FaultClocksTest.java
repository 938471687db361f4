package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.testing.Eventually;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FaultClocksTest {
    private static final ObjectRef SHOP = new ObjectRef("apps/v1", "Deployment", "prod", "shop");
    private static final List<Fault> STUCK = List.of(Fault.ofObject("no image", Fault.Outlook.STUCK));
    private static final Duration GRACE = Duration.ofSeconds(1);

    private static AwaitedObjects.Item withReady(long replicas) {
        return new AwaitedObjects.Item(
                SHOP, Optional.of(Map.of("status", Map.of("readyReplicas", replicas))), HealthRules.pending(""));
    }

    @Test
    void theClockRestartsOnProgressButNotOnFlapping() {
        FaultClocks clocks = new FaultClocks(Optional.of(GRACE));
        Eventually.holds("the grace period's end", () -> clocks.fatal(withReady(0), STUCK)
                .isPresent());

        assertThat(clocks.fatal(withReady(1), STUCK)).isEmpty();

        Eventually.holds(
                "its second end", () -> clocks.fatal(withReady(1), STUCK).isPresent());
        assertThat(clocks.fatal(withReady(0), STUCK)).isPresent();
    }
}
