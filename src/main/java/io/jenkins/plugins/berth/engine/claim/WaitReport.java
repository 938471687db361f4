package io.jenkins.plugins.berth.engine.claim;

import java.util.List;
import java.util.StringJoiner;

/** Tells a waiter what it is waiting for. */
final class WaitReport {
    private static final int MOST_NAMED = 8;

    private WaitReport() {}

    static String wish(ClaimRequest request) {
        return (request.count == 1 ? "a host" : request.count + " hosts") + " of \"" + request.pattern + "\"";
    }

    /** Such as {@code web1 is held by shop #12; 2 ahead in the queue}. */
    static String obstacles(List<Stored> rivals) {
        List<Claim> holders =
                rivals.stream().map(Stored::claim).filter(Claim::isHolding).toList();
        StringJoiner text = new StringJoiner("; ");
        holders.stream()
                .limit(MOST_NAMED)
                .forEach(claim -> text.add(String.join(", ", claim.hosts())
                        + (claim.count() == 1 ? " is" : " are") + " held by "
                        + claim.holder().name()));
        if (holders.size() > MOST_NAMED) {
            text.add(holders.size() - MOST_NAMED + " more holders");
        }
        if (rivals.size() > holders.size()) {
            text.add(rivals.size() - holders.size() + " ahead in the queue");
        }
        return text.toString();
    }
}
