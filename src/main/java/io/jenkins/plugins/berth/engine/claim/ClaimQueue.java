package io.jenkins.plugins.berth.engine.claim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * Decides who gets which hosts of one pool, from a snapshot alone.
 *
 * <p>A waiter may only get hosts that nobody holds and that no earlier waiter would accept. That keeps the order, and
 * it is also all the mutual exclusion there is: a snapshot that shows a waiter shows every earlier one, so of two
 * waiters for a host the later cannot get it until the earlier one's choice is on record, however stale the snapshot.
 */
final class ClaimQueue {
    record Grant(Stored waiter, List<String> hosts) {}

    private final List<Stored> waiters;
    private final Set<String> held = new HashSet<>();

    ClaimQueue(List<Stored> pool) {
        waiters = pool.stream()
                .filter(stored -> !stored.claim().isHolding())
                .sorted(Comparator.comparingLong(Stored::ticket))
                .toList();
        pool.stream().map(Stored::claim).filter(Claim::isHolding).forEach(claim -> held.addAll(claim.hosts()));
    }

    /**
     * The grant that brings a waiter closer to its hosts, or none if it has to wait. That may be a grant to a waiter
     * ahead of it, so that one which has died blocks only its share of the free hosts.
     */
    Optional<Grant> nextFor(Stored asker, Random random) {
        Set<String> closed = new HashSet<>(held);
        Stored first = null;
        List<String> openToFirst = List.of();
        for (Stored waiter : waiters) {
            List<String> open = without(waiter.claim().hosts(), closed);
            boolean servable = open.size() >= waiter.claim().count();
            if (waiter.ticket() == asker.ticket()) {
                if (servable) {
                    return Optional.of(choose(waiter, open, random));
                }
                break;
            }
            if (servable && first == null) {
                first = waiter;
                openToFirst = open;
            }
            closed.addAll(open);
        }
        return first != null && enoughIsLeftFor(asker)
                ? Optional.of(choose(first, openToFirst, random))
                : Optional.empty();
    }

    /** Whether the asker could be served once those ahead of it have chosen. */
    private boolean enoughIsLeftFor(Stored asker) {
        Set<String> wanted = new HashSet<>(asker.claim().hosts());
        Set<String> closed = new HashSet<>(held);
        for (Stored waiter : waiters) {
            List<String> open = without(waiter.claim().hosts(), closed);
            if (waiter.ticket() == asker.ticket()) {
                return open.size() >= waiter.claim().count();
            }
            open.stream()
                    .sorted(Comparator.comparing(wanted::contains))
                    .limit(waiter.claim().count())
                    .forEach(closed::add);
        }
        return false;
    }

    private static Grant choose(Stored waiter, List<String> open, Random random) {
        return new Grant(waiter, sample(open, waiter.claim().count(), random));
    }

    /** The chosen hosts keep their order. */
    static List<String> sample(List<String> hosts, int count, Random random) {
        List<String> shuffled = new ArrayList<>(hosts);
        Collections.shuffle(shuffled, random);
        Set<String> chosen = new HashSet<>(shuffled.subList(0, Math.min(count, hosts.size())));
        return hosts.stream().filter(chosen::contains).toList();
    }

    /** Of a very long list of candidates, those to queue for: free ones as far as there are any. */
    List<String> shortlist(List<String> candidates, Random random) {
        Set<String> chosen = new HashSet<>(sample(without(candidates, held), ClaimRequest.MOST_HOSTS, random));
        chosen.addAll(sample(without(candidates, chosen), ClaimRequest.MOST_HOSTS - chosen.size(), random));
        return candidates.stream().filter(chosen::contains).toList();
    }

    private static List<String> without(List<String> hosts, Set<String> closed) {
        return hosts.stream().filter(host -> !closed.contains(host)).toList();
    }
}
