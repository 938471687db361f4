package io.jenkins.plugins.berth.engine.cluster.internal.lease;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Map;

/**
 * Orders waiters without a clock. Each makes a Lease of its own, and the resource version that the server gives it is
 * its ticket. A list that shows a waiter therefore shows every earlier one.
 */
public final class Tickets {
    private static final String ANNOTATION = "berth.jenkins.io/ticket";

    private Tickets() {}

    /** Until its first change, a Lease's resource version is the ticket. */
    public static long of(Map<String, Object> lease) {
        Tree metadata = Tree.of(lease, "metadata");
        try {
            return Long.parseLong(metadata.at("annotations", ANNOTATION)
                    .string(metadata.at("resourceVersion").string()));
        } catch (NumberFormatException e) {
            throw new BerthException(ObjectRef.of(lease) + " has a ticket or resource version that is not a number", e);
        }
    }

    /** The annotation that every change to a waiter's Lease must write. */
    public static Map<String, String> keeping(long ticket) {
        return Map.of(ANNOTATION, String.valueOf(ticket));
    }
}
