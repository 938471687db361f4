package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All the hosts of a pattern, cut into the batches in which they are claimed one after another. It holds only names. */
public record Batches(List<String> hosts, int size) implements Serializable {
    public Batches {
        hosts = List.copyOf(hosts);
        if (size < 1) {
            throw new BerthException("a batch must have at least 1 host, not " + size);
        }
        if (Math.min(size, hosts.size()) > ClaimRequest.MOST_HOSTS) {
            throw new BerthException(
                    "at most " + ClaimRequest.MOST_HOSTS + " hosts can be held at once; give a batch size up to that");
        }
    }

    /** With no size, there is one batch. */
    public static Batches of(List<String> hosts, @Nullable Integer size) {
        return new Batches(hosts, size == null ? hosts.size() : size);
    }

    public int count() {
        return (hosts.size() - 1) / size + 1;
    }

    /** The first has the index 0. */
    public List<String> get(int index) {
        return List.copyOf(hosts.subList(start(index), start(index + 1)));
    }

    /** Such as {@code web3, web4 (batch 2 of 3)}. */
    public String describe(int index) {
        return String.join(", ", get(index)) + " (batch " + (index + 1) + " of " + count() + ")";
    }

    /** Which hosts are done, and which are not, when that batch has failed. */
    public String stoppedAt(int index) {
        return "Stopped at " + describe(index) + ". Done: " + named(hosts.subList(0, start(index))) + ". Not started: "
                + named(hosts.subList(start(index + 1), hosts.size())) + ".";
    }

    public String finished() {
        return "Done: " + named(hosts) + ".";
    }

    private int start(int index) {
        return (int) Math.min((long) index * size, hosts.size());
    }

    private static String named(List<String> some) {
        return some.isEmpty() ? "none" : String.join(", ", some);
    }
}
