package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.Serializable;
import java.time.Clock;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names a release. Both parts are checked, so a request that holds one is known to be addressable. */
public record ReleaseId(String namespace, String name) implements Serializable {
    private static final int MAX_NAME = 53;
    private static final int MAX_NAMESPACE = 63;
    private static final Pattern LABEL = Pattern.compile("[a-z0-9]([-a-z0-9]*[a-z0-9])?");

    public ReleaseId {
        checkName(name);
        checkNamespace(namespace);
    }

    /** The name that {@code --generate-name} gives: the chart reference's last part and the time in seconds. */
    public static ReleaseId generated(String namespace, String chartReference, Clock clock) {
        String[] parts = chartReference.split("[/\\\\]", -1);
        String last = Stream.of(parts).filter(part -> !part.isEmpty()).reduce("", (first, second) -> second);
        String base = last.split("[.:@]", -1)[0];
        return new ReleaseId(
                namespace,
                (base.isEmpty() ? "chart" : base) + "-" + clock.instant().getEpochSecond());
    }

    /** Throws unless Helm would accept the name. */
    public static void checkName(String name) {
        if (name.length() > MAX_NAME) {
            throw new BerthException("release name \"" + name + "\" is longer than " + MAX_NAME + " characters");
        }
        if (!Stream.of(name.split("\\.", -1)).allMatch(LABEL.asMatchPredicate())) {
            throw new BerthException("invalid release name \"" + name
                    + "\": use lower-case letters, digits, '-' and '.', and start and end with a letter or digit");
        }
    }

    /** Throws unless Kubernetes would accept the namespace's name. */
    public static void checkNamespace(String namespace) {
        if (namespace.length() > MAX_NAMESPACE || !LABEL.matcher(namespace).matches()) {
            throw new BerthException("invalid namespace \"" + namespace + "\": use up to " + MAX_NAMESPACE
                    + " lower-case letters, digits and '-', and start and end with a letter or digit");
        }
    }

    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}
