package io.jenkins.plugins.berth.engine.claim;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/** Tells a waiter what it is waiting for. */
final class WaitReport {
    private static final int MOST_NAMED = 8;

    private WaitReport() {}

    static String wish(ClaimRequest request) {
        return (request.count == 1 ? "a host" : request.count + " hosts") + " of \"" + request.pattern + "\"";
    }

    /** Such as {@code web1 is held by shop #12; web2 is kept for shop #13; 2 ahead in the queue}. */
    static String obstacles(ClaimRequest request, List<Claim> rivals, Function<Holder, String> names) {
        List<Claim> holders = rivals.stream().filter(Claim::isHolding).toList();
        List<Claim> waiters =
                rivals.stream().filter(claim -> !claim.isHolding()).toList();
        StringJoiner text = new StringJoiner("; ");
        holders.stream()
                .limit(MOST_NAMED)
                .forEach(claim -> text.add(subject(claim.hosts()) + " held by " + names.apply(claim.holder())
                        + (claim.isReleased() ? ", which was told to stop" : "")));
        if (holders.size() > MOST_NAMED) {
            text.add(holders.size() - MOST_NAMED + " more holders");
        }
        Set<String> free = new HashSet<>(request.candidates);
        holders.forEach(claim -> claim.hosts().forEach(free::remove));
        for (Claim waiter : waiters.subList(0, Math.min(waiters.size(), MOST_NAMED))) {
            List<String> kept = waiter.hosts().stream().filter(free::remove).toList();
            if (!kept.isEmpty()) {
                text.add(subject(kept) + " kept for " + names.apply(waiter.holder()));
            }
        }
        if (!waiters.isEmpty()) {
            text.add(waiters.size() + " ahead in the queue");
        }
        return text.toString();
    }

    private static String subject(List<String> hosts) {
        String more = hosts.size() > MOST_NAMED ? " and " + (hosts.size() - MOST_NAMED) + " more" : "";
        return String.join(", ", hosts.subList(0, Math.min(hosts.size(), MOST_NAMED)))
                + more
                + (hosts.size() == 1 ? " is" : " are");
    }
}
