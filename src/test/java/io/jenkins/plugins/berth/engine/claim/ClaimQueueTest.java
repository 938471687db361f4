package io.jenkins.plugins.berth.engine.claim;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.cluster.Deadline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClaimQueueTest {
    private static final List<String> HOSTS = List.of("a", "b", "c", "d");

    @Test
    void theChoiceAmongFreeHostsIsRandom() {
        Stored waiter = waiter(2, 1, HOSTS);
        ClaimQueue queue = new ClaimQueue(List.of(holding(waiter(1, 1, HOSTS), List.of("a")), waiter));
        Random random = new Random(1);

        assertThat(Stream.generate(() -> queue.nextFor(waiter, random)
                                .orElseThrow()
                                .hosts()
                                .get(0))
                        .limit(50)
                        .distinct())
                .containsExactlyInAnyOrder("b", "c", "d");
    }

    @Test
    void aWaiterAheadIsServedOnItsBehalfOnlyIfThatHelps() {
        Stored first = waiter(1, 1, List.of("a", "b"));
        Stored second = waiter(2, 1, List.of("a", "b"));
        Stored third = waiter(3, 1, List.of("a", "b"));
        ClaimQueue queue = new ClaimQueue(List.of(third, second, first));

        assertThat(queue.nextFor(second, new Random(1)).orElseThrow().waiter()).isEqualTo(first);
        assertThat(queue.nextFor(third, new Random(1))).isEmpty();
    }

    @Test
    void aHugePoolIsCutDownToFreeHosts() {
        List<String> many = IntStream.range(0, 1500).mapToObj(i -> "h" + i).toList();
        ClaimQueue queue = new ClaimQueue(List.of(holding(waiter(1, 500, many), many.subList(0, 500))));

        assertThat(queue.shortlist(many, List.of(), new Random(1))).isEqualTo(many.subList(500, 1500));
    }

    @Test
    void decisionsOnSnapshotsOfAnyAgeNeverShareAHostAndServeEverybody() {
        for (int seed = 0; seed < 50; seed++) {
            Random random = new Random(seed);
            Map<Long, Stored> store = new HashMap<>();
            List<List<Stored>> history = new ArrayList<>();
            int served = 0;
            for (long step = 1; served < 30; step++) {
                assertThat(step).as("steps with seed %s", seed).isLessThan(20_000);
                if (history.size() < 300 && step % 10 == 1) {
                    List<String> wanted = ClaimQueue.sample(HOSTS, 1 + random.nextInt(4), random);
                    store.put(step, waiter(step, 1 + random.nextInt(wanted.size()), wanted));
                }
                history.add(List.copyOf(store.values()));
                List<Stored> seen = history.get(Math.max(0, history.size() - 1 - random.nextInt(40)));
                if (seen.isEmpty()) {
                    continue;
                }
                Stored actor = seen.get(random.nextInt(seen.size()));
                if (actor.claim().isHolding()) {
                    served += store.remove(actor.ticket(), actor) ? 1 : 0;
                } else {
                    new ClaimQueue(seen)
                            .nextFor(actor, random)
                            .ifPresent(grant -> store.replace(
                                    grant.waiter().ticket(), grant.waiter(), holding(grant.waiter(), grant.hosts())));
                }
                List<String> held = store.values().stream()
                        .filter(stored -> stored.claim().isHolding())
                        .flatMap(stored -> stored.claim().hosts().stream())
                        .toList();
                assertThat(Set.copyOf(held).size())
                        .as("seed %s: %s", seed, held)
                        .isEqualTo(held.size());
            }
        }
    }

    private static Stored waiter(long ticket, int count, List<String> hosts) {
        ClaimRequest request =
                Claimers.request("holder" + ticket, hosts).count(count).build();
        return new Stored(Claim.waitingFor(hosts, request, List.of(), Instant.EPOCH), ticket, ticket, Deadline.never());
    }

    private static Stored holding(Stored waiter, List<String> hosts) {
        return new Stored(waiter.claim().granted(hosts, Instant.EPOCH), waiter.ticket(), -1, Deadline.never());
    }
}
