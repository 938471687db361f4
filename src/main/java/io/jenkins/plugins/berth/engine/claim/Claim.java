package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What is stored of a claim. All its hosts are in the one record, so one write takes all of them or none.
 *
 * @param hosts while it waits, those it would accept; afterwards, those it holds
 * @param releasedBy who told the holder to give its hosts up, or empty
 * @param within the claims that it was asked for inside, whose hosts it may use
 */
record Claim(
        String id,
        String pool,
        Holder holder,
        String pattern,
        int count,
        Stage stage,
        List<String> hosts,
        Instant since,
        Duration lease,
        List<String> sessions,
        String releasedBy,
        List<String> within) {
    enum Stage {
        WAITING,
        HOLDING
    }

    /** How long a holder has to show that it is alive after its hosts were released by somebody else. */
    static final Duration TIME_TO_ANSWER = Duration.ofSeconds(10);

    static Claim waitingFor(List<String> hosts, ClaimRequest request, List<String> within, Instant now) {
        return new Claim(
                request.claimId(),
                request.pool,
                request.holder,
                request.pattern,
                request.count,
                Stage.WAITING,
                hosts,
                now,
                Duration.ofSeconds(request.lease.toSeconds()),
                List.of(request.session),
                "",
                within);
    }

    boolean isHolding() {
        return stage == Stage.HOLDING;
    }

    boolean isReleased() {
        return !releasedBy.isEmpty();
    }

    Claim granted(List<String> chosen, Instant now) {
        return new Claim(
                id, pool, holder, pattern, count, Stage.HOLDING, chosen, now, lease, sessions, releasedBy, within);
    }

    Claim usedBy(List<String> others) {
        return new Claim(id, pool, holder, pattern, count, stage, hosts, since, lease, others, releasedBy, within);
    }

    Claim released(String by) {
        return new Claim(id, pool, holder, pattern, count, stage, hosts, since, TIME_TO_ANSWER, sessions, by, within);
    }

    Claim lasting(Duration time) {
        return new Claim(id, pool, holder, pattern, count, stage, hosts, since, time, sessions, releasedBy, within);
    }

    boolean isWithin(Claim other) {
        return within.contains(other.id);
    }

    Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("id", id);
        map.put("pool", pool);
        map.put("holder", Map.of("kind", holder.kind().name(), "id", holder.id(), "name", holder.name()));
        map.put("pattern", pattern);
        map.put("count", count);
        map.put("stage", stage.name());
        map.put("hosts", hosts);
        map.put("since", since.toString());
        map.put("leaseSeconds", lease.toSeconds());
        map.put("sessions", sessions);
        map.put("releasedBy", releasedBy);
        if (!within.isEmpty()) {
            map.put("within", within);
        }
        return map;
    }

    static Claim fromMap(Tree map, String where) {
        try {
            return new Claim(
                    map.at("id").string(),
                    map.at("pool").string(),
                    new Holder(
                            Holder.Kind.valueOf(map.at("holder", "kind").string()),
                            map.at("holder", "id").string(),
                            map.at("holder", "name").string()),
                    map.at("pattern").string(),
                    (int) map.at("count").number(1),
                    Stage.valueOf(map.at("stage").string()),
                    map.at("hosts").strings(),
                    Instant.parse(map.at("since").string()),
                    Duration.ofSeconds(map.at("leaseSeconds").number(0)),
                    map.at("sessions").strings(),
                    map.at("releasedBy").string(),
                    map.at("within").strings());
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new BerthException(where + " holds a claim that this version of Berth cannot read", e);
        }
    }
}
