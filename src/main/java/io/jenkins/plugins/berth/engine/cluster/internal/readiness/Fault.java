package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Map;
import java.util.Optional;

/** Why an object is not getting ready. The summary stays the same for as long as the fault does. */
record Fault(String summary, Outlook outlook, Optional<Map<String, Object>> pod) {
    /** What may come of a fault, from the worst on. */
    enum Outlook {
        /** Nothing can mend it. */
        HOPELESS,
        /** Kubernetes has given up, unless the verdict is a moment out of date. */
        GIVEN_UP,
        /** It lasts until something outside changes, such as a database coming up. A grace period applies. */
        STUCK,
        /** Worth telling, but Kubernetes may be mending it already. */
        PASSING
    }

    static Fault ofObject(String summary, Outlook outlook) {
        return new Fault(summary, outlook, Optional.empty());
    }

    /** Tells this fault from the same one in another pod. */
    String key() {
        return pod.map(found -> Tree.of(found, "metadata", "uid").string()).orElse("") + summary;
    }
}
