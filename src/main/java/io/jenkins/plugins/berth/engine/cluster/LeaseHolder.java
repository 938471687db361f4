package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Map;

/** Who a Lease object says holds it. The identity is empty if nobody does. */
public record LeaseHolder(String identity, String description) {
    static final String DESCRIPTION = "berth.jenkins.io/holder";

    public static LeaseHolder of(Map<String, Object> lease) {
        String identity = Tree.of(lease, "spec", "holderIdentity").string();
        return new LeaseHolder(
                identity,
                Tree.of(lease, "metadata", "annotations", DESCRIPTION)
                        .nonEmptyString()
                        .orElse(identity));
    }
}
