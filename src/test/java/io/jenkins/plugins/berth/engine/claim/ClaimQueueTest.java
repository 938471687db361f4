package io.jenkins.plugins.berth.engine.claim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.jenkins.plugins.berth.engine.cluster.Deadline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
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

    @Test
    void aNestedGrantIsNotUpheldOnceThoseItPassedCanBeServed() {
        Stored outer = holding(waiter(1, 1, HOSTS), List.of("a"));
        Stored first = waiter(2, 2, List.of("a", "b"));
        Stored second = waiter(3, 1, List.of("b"));
        Stored nested = holding(waiter(4, 1, List.of("b"), List.of(outer.claim().id())), List.of("b"));

        assertThat(new ClaimQueue(List.of(outer, first, second, nested)).upholds(nested))
                .isTrue();
        assertThat(List.of(
                        List.of(outer, second, nested),
                        List.of(outer, holding(second, List.of("b")), nested),
                        List.of(first, second, nested)))
                .noneMatch(pool -> new ClaimQueue(pool).upholds(nested));
    }

    @Test
    void nestedClaimsShareNoHostWhoeverLeavesAndHoweverOldTheSnapshots() {
        int nestedUses = 0;
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            Map<Long, Stored> store = new HashMap<>();
            Set<Long> confirmed = new HashSet<>();
            List<List<Stored>> history = new ArrayList<>();
            for (long step = 1; step < 400; step++) {
                if (store.size() < 7 && random.nextInt(4) == 0) {
                    store.put(step, newcomer(step, inUse(store, confirmed), random));
                }
                history.add(List.copyOf(store.values()));
                List<Stored> seen = history.get(Math.max(0, history.size() - 1 - random.nextInt(30)));
                if (seen.isEmpty()) {
                    continue;
                }
                Stored actor = seen.get(random.nextInt(seen.size()));
                ClaimQueue queue = new ClaimQueue(seen);
                if (random.nextInt(8) == 0) {
                    store.remove(actor.ticket());
                } else if (!actor.claim().isHolding()) {
                    queue.nextFor(actor, random)
                            .ifPresent(grant -> store.replace(
                                    grant.waiter().ticket(), grant.waiter(), holding(grant.waiter(), grant.hosts())));
                } else if (!actor.claim().within().isEmpty() && queue.upholds(actor)) {
                    nestedUses += confirmed.add(actor.ticket()) ? 1 : 0;
                } else if (!actor.claim().within().isEmpty() && !confirmed.contains(actor.ticket())) {
                    store.remove(actor.ticket());
                }
                assertNoneShared(inUse(store, confirmed), seed);
            }
        }
        assertThat(nestedUses).isGreaterThan(100);
    }

    private static Stored newcomer(long ticket, List<Claim> inUse, Random random) {
        List<String> within = new ArrayList<>();
        if (!inUse.isEmpty() && random.nextBoolean()) {
            Claim outer = inUse.get(random.nextInt(inUse.size()));
            within.addAll(outer.within());
            within.add(outer.id());
        }
        List<String> wanted = ClaimQueue.sample(HOSTS, 1 + random.nextInt(3), random);
        return waiter(ticket, 1 + random.nextInt(wanted.size()), wanted, within);
    }

    private static List<Claim> inUse(Map<Long, Stored> store, Set<Long> confirmed) {
        return store.values().stream()
                .filter(stored -> stored.claim().within().isEmpty() || confirmed.contains(stored.ticket()))
                .map(Stored::claim)
                .filter(Claim::isHolding)
                .toList();
    }

    private static void assertNoneShared(List<Claim> inUse, int seed) {
        for (Claim one : inUse) {
            for (Claim other : inUse) {
                boolean related = one.id().equals(other.id()) || other.isWithin(one) || one.isWithin(other);
                if (!related && !Collections.disjoint(one.hosts(), other.hosts())) {
                    fail("with seed %s, %s and %s share a host", seed, one, other);
                }
            }
        }
    }

    private static Stored waiter(long ticket, int count, List<String> hosts) {
        return waiter(ticket, count, hosts, List.of());
    }

    private static Stored waiter(long ticket, int count, List<String> hosts, List<String> within) {
        ClaimRequest request =
                Claimers.request("holder" + ticket, hosts).count(count).build();
        return new Stored(Claim.waitingFor(hosts, request, within, Instant.EPOCH), ticket, ticket, Deadline.never());
    }

    private static Stored holding(Stored waiter, List<String> hosts) {
        return new Stored(waiter.claim().granted(hosts, Instant.EPOCH), waiter.ticket(), -1, Deadline.never());
    }
}
