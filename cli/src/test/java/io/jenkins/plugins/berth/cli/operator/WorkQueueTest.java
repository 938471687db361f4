package io.jenkins.plugins.berth.cli.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.operator.WorkQueue.Next;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ResourceKey;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkQueueTest {
    private static final Kind CACHE = new Kind("example.com", "v1", "Cache");
    private static final Kind ONE_AT_A_TIME = new Kind("example.com", "v1", "Backup");

    private final Queue<Runnable> started = new ArrayDeque<>();
    private final List<String> ran = new ArrayList<>();
    private final List<Long> delaySeconds = new ArrayList<>();
    private Next answer = new Next.OnChange();

    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1) {
        @Override
        public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
            delaySeconds.add(unit.toSeconds(delay));
            return super.schedule(task, 1, TimeUnit.DAYS);
        }
    };
    private final WorkQueue queue = new WorkQueue(
            new WorkQueue.Limits(2, kind -> kind.equals(ONE_AT_A_TIME) ? 1 : 2),
            key -> {
                ran.add(key.name());
                return answer;
            },
            started::add,
            timer);

    @AfterEach
    void stopTimer() {
        timer.shutdownNow();
    }

    @Test
    void changesDuringARunLeadToOneMoreRunAfterIt() {
        add(CACHE, "a", "a", "a");
        assertThat(started).hasSize(1);

        finishAll();

        assertThat(ran).containsExactly("a", "a");
    }

    @Test
    void runsAreBoundedAndTakeTurns() {
        add(CACHE, "a", "b", "c", "d");
        assertThat(started).hasSize(2);

        finishAll();

        assertThat(ran).containsExactly("a", "b", "c", "d");
    }

    @Test
    void aKindAtItsLimitDoesNotHoldUpOthers() {
        add(ONE_AT_A_TIME, "a", "b");
        add(CACHE, "c");

        finishAll();

        assertThat(ran).containsExactly("a", "c", "b");
    }

    @Test
    void failuresBackOffUntilASuccess() {
        for (Next next : List.of(
                new Next.Retry(),
                new Next.Retry(),
                new Next.Retry(),
                new Next.After(Duration.ofSeconds(60)),
                new Next.Retry())) {
            answer = next;
            add(CACHE, "a");
            finishAll();
        }

        assertThat(delaySeconds).containsExactly(1L, 2L, 4L, 60L, 1L);
        assertThat(WorkQueue.backOff(1000)).isEqualTo(Duration.ofMinutes(15));
    }

    @Test
    void aStoppedQueueFinishesItsRunsAndStartsNoOthers() throws InterruptedException {
        add(CACHE, "a", "b", "c");
        queue.stop();
        assertThat(queue.awaitIdle(Duration.ZERO)).isFalse();

        finishAll();

        assertThat(queue.awaitIdle(Duration.ZERO)).isTrue();
        assertThat(ran).containsExactly("a", "b");
    }

    private void add(Kind kind, String... names) {
        for (String name : names) {
            queue.add(new ResourceKey(kind, "prod", name));
        }
    }

    private void finishAll() {
        while (!started.isEmpty()) {
            started.remove().run();
        }
    }
}
