package io.jenkins.plugins.berth.engine.set.internal.run;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionHead;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The members' revisions at one moment. To list one release's, the server reads every Secret of the namespace, so those
 * of a namespace are listed together.
 */
final class Histories {
    /** Keeps the request's address short enough for proxies. */
    private static final int NAMES_IN_A_LIST = 50;

    private final Members members;
    private final Map<Member, Listing> listings = new HashMap<>();

    private Histories(Members members) {
        this.members = members;
        Map<List<String>, Listing> open = new HashMap<>();
        for (Member member : members.all()) {
            Listing listing = open.compute(
                    List.of(member.release.kubeContext(), member.id.namespace()),
                    (place, last) -> last == null || last.names.size() == NAMES_IN_A_LIST ? new Listing() : last);
            listing.names.add(member.id.name());
            listings.put(member, listing);
        }
    }

    /** For work that only reads. Returns the failures, in the members' order. */
    static Map<Member, BerthException> forEach(Members members, int concurrency, Consumer<Member> work) {
        Histories histories = new Histories(members);
        return Schedule.unordered(members.all())
                .run(concurrency, Schedule.AfterFailure.GO_ON, member -> histories.with(member, work));
    }

    private void with(Member member, Consumer<Member> work) {
        List<RevisionHead> heads = Objects.requireNonNull(listings.get(member)).of(member);
        member.recollection.atOneMoment(() -> {
            RevisionStore.tell(member.recollection, heads);
            work.accept(member);
        });
    }

    /** One request, which the first member to need it makes. Its failure is that of all. */
    private final class Listing {
        private final List<String> names = new ArrayList<>();
        private @Nullable List<RevisionHead> heads;
        private @Nullable BerthException failure;

        synchronized List<RevisionHead> of(Member member) {
            if (failure != null) {
                throw failure;
            }
            if (heads == null) {
                try {
                    heads = RevisionStore.headsOf(
                            members.clusterOf(member).reportingTo(members.events()), member.id.namespace(), names);
                } catch (BerthException e) {
                    failure = e;
                    throw e;
                }
            }
            return heads.stream()
                    .filter(head -> head.release().equals(member.id))
                    .toList();
        }
    }
}
