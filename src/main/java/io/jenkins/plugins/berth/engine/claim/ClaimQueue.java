package io.jenkins.plugins.berth.engine.claim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Decides who gets which hosts of one pool, from a snapshot alone.
 *
 * <p>A waiter may only get hosts that nobody holds and that no earlier waiter would accept. That keeps the order, and
 * it is also all the mutual exclusion there is: a snapshot that shows a waiter shows every earlier one, so of two
 * waiters for a host the later cannot get it until the earlier one's choice is on record, however stale the snapshot.
 *
 * <p>A waiter inside another claim may also get that claim's hosts, and passes the waiters that cannot be served before
 * that claim ends, or it would wait for itself. This is safe only while they still cannot, so its grant counts only once
 * a snapshot that shows it {@link #upholds} it.
 */
final class ClaimQueue {
    record Grant(Stored waiter, List<String> hosts) {}

    private final List<Stored> waiters;
    private final List<Claim> holders;
    private final Set<String> held = new HashSet<>();
    private final Map<Long, Set<Claim>> passedByTicket = new HashMap<>();

    ClaimQueue(List<Stored> pool) {
        waiters = pool.stream()
                .filter(stored -> !stored.claim().isHolding())
                .sorted(Comparator.comparingLong(Stored::ticket))
                .toList();
        holders = pool.stream().map(Stored::claim).filter(Claim::isHolding).toList();
        holders.forEach(claim -> held.addAll(claim.hosts()));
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
            List<String> open = without(
                    waiter.claim().hosts(), waiter.claim().within().isEmpty() ? closed : closedToNested(waiter));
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
            closed.addAll(waiter.claim().hosts());
        }
        return first != null && enoughIsLeftFor(asker)
                ? Optional.of(choose(first, openToFirst, random))
                : Optional.empty();
    }

    /** The holders and earlier waiters that may stand between a waiter and its hosts. */
    List<Claim> aheadOf(Stored asker) {
        Claim own = asker.claim();
        List<Claim> ahead = new ArrayList<>(holders);
        ahead.removeIf(other -> other.id().equals(own.id()) || own.isWithin(other) || other.isWithin(own));
        earlierThan(asker).stream()
                .map(Stored::claim)
                .filter(other -> !passedBy(asker).contains(other))
                .forEach(ahead::add);
        return ahead;
    }

    /** Whether nobody whom a nested holder has passed can have got its hosts too. Whoever looks later sees it. */
    boolean upholds(Stored nested) {
        return Collections.disjoint(nested.claim().hosts(), closedToNested(nested));
    }

    private List<Stored> earlierThan(Stored asker) {
        return waiters.stream()
                .takeWhile(waiter -> waiter.ticket() < asker.ticket())
                .toList();
    }

    /** Those who wait for a claim that the asker is inside, and those who wait behind them. */
    private Set<Claim> passedBy(Stored asker) {
        if (asker.claim().within().isEmpty()) {
            return Set.of();
        }
        Set<Claim> passed = passedByTicket.get(asker.ticket());
        if (passed == null) {
            passed = new HashSet<>();
            for (Stored waiter : earlierThan(asker)) {
                Claim other = waiter.claim();
                Set<String> closed = new HashSet<>(lentOnlyTo(asker.claim(), other));
                passed.stream()
                        .filter(blocker -> !passedBy(waiter).contains(blocker))
                        .forEach(blocker -> closed.addAll(keptFrom(other, blocker)));
                if (without(other.hosts(), closed).size() < other.count()) {
                    passed.add(other);
                }
            }
            passedByTicket.put(asker.ticket(), passed);
        }
        return passed;
    }

    private Set<String> closedToNested(Stored waiter) {
        Set<String> closed = new HashSet<>();
        for (Claim other : aheadOf(waiter)) {
            closed.addAll(keptFrom(waiter.claim(), other));
        }
        return closed;
    }

    private List<String> keptFrom(Claim asker, Claim ahead) {
        return ahead.isHolding() ? ahead.hosts() : without(ahead.hosts(), lentOnlyTo(asker, ahead));
    }

    private Set<String> lentOnlyTo(Claim nested, Claim other) {
        return hostsOf(holder -> nested.isWithin(holder) && !other.isWithin(holder));
    }

    private Set<String> hostsOf(Predicate<Claim> chosen) {
        return holders.stream()
                .filter(chosen)
                .flatMap(claim -> claim.hosts().stream())
                .collect(Collectors.toSet());
    }

    /** Whether the asker could be served once those ahead of it have chosen. */
    private boolean enoughIsLeftFor(Stored asker) {
        Set<String> wanted = new HashSet<>(asker.claim().hosts());
        Set<String> closed = new HashSet<>(hostsOf(holder -> !asker.claim().isWithin(holder)));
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

    private Grant choose(Stored waiter, List<String> open, Random random) {
        Claim claim = waiter.claim();
        return new Grant(waiter, preferring(open, List.of(hostsOf(claim::isWithin)::contains), claim.count(), random));
    }

    /** Takes from the hosts of each preference in turn, and then from the rest. */
    private static List<String> preferring(
            List<String> hosts, List<Predicate<String>> preferences, int count, Random random) {
        Set<String> chosen = new HashSet<>();
        for (Predicate<String> preferred : preferences) {
            chosen.addAll(
                    sample(without(hosts, chosen).stream().filter(preferred).toList(), count - chosen.size(), random));
        }
        chosen.addAll(sample(without(hosts, chosen), count - chosen.size(), random));
        return hosts.stream().filter(chosen::contains).toList();
    }

    /** The chosen hosts keep their order. */
    static List<String> sample(List<String> hosts, int count, Random random) {
        List<String> shuffled = new ArrayList<>(hosts);
        Collections.shuffle(shuffled, random);
        Set<String> chosen = new HashSet<>(shuffled.subList(0, Math.min(count, hosts.size())));
        return hosts.stream().filter(chosen::contains).toList();
    }

    /** Of a very long list of candidates, those to queue for: lent and free ones as far as there are any. */
    List<String> shortlist(List<String> candidates, List<String> within, Random random) {
        Set<String> lent = hostsOf(holder -> within.contains(holder.id()));
        return preferring(
                candidates, List.of(lent::contains, host -> !held.contains(host)), ClaimRequest.MOST_HOSTS, random);
    }

    private static List<String> without(List<String> hosts, Set<String> closed) {
        return hosts.stream().filter(host -> !closed.contains(host)).toList();
    }
}
