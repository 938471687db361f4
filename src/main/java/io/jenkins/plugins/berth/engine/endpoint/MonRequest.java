package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks for the Services of some Ceph monitors. Immutable, and valid once built. */
public final class MonRequest implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final Pattern OWNER = Pattern.compile("((?:[a-z0-9.-]+/)?v\\w+)/([A-Z]\\w*)/([^/\\s]+)");

    final List<String> ids;
    final String namespace;
    final CephVersion version;
    final int port;
    final boolean msgr2Only;
    final String ipFamily;
    final @Nullable ObjectRef owner;
    final boolean dryRun;

    private MonRequest(Builder builder) {
        ids = builder.ids;
        namespace = builder.namespace;
        version = builder.version.isBlank() ? CephVersion.NAUTILUS : CephVersion.parse(builder.version);
        port = builder.port;
        msgr2Only = builder.msgr2Only;
        ipFamily = Checks.ipFamily(builder.ipFamily);
        owner = builder.owner.isEmpty() ? null : owner(builder.owner);
        dryRun = builder.dryRun;
    }

    /** For monitors such as {@code a}, {@code b} and {@code c}; none stands for all that are recorded now. */
    public static Builder of(List<String> ids) {
        return new Builder(ids);
    }

    private static ObjectRef owner(String text) {
        Matcher parts = OWNER.matcher(text);
        Checks.that(
                parts.matches(),
                "the owner must be APIVERSION/KIND/NAME, such as ceph.rook.io/v1/CephCluster/rook-ceph, not \"" + text
                        + "\"");
        return new ObjectRef(parts.group(1), parts.group(2), "", parts.group(3));
    }

    private void validate() {
        Set<String> seen = new HashSet<>();
        for (String id : ids) {
            Checks.dnsLabel("a monitor's ID", id);
            Checks.serviceName(RookConventions.serviceName(id));
            Checks.that(seen.add(id), "monitor " + id + " is named twice");
        }
        Checks.namespace(namespace);
        Checks.port("the msgr1 port", port);
        Checks.that(port != MonPorts.MSGR2, "port " + port + " is msgr2's; for msgr2 alone, use that option instead");
        Checks.that(!msgr2Only || version.speaksMsgr2(), "msgr2 needs Ceph 14 (Nautilus), not " + version.major());
        Checks.that(!msgr2Only || port == MonPorts.MSGR1, "with msgr2 alone there is no msgr1 port to set");
    }

    /** An empty text leaves an option at its default. */
    public static final class Builder {
        private final List<String> ids;
        private String namespace = "";
        private String version = "";
        private int port = MonPorts.MSGR1;
        private boolean msgr2Only;
        private String ipFamily = "";
        private String owner = "";
        private boolean dryRun;

        private Builder(List<String> ids) {
            this.ids = List.copyOf(ids);
        }

        /** By default that of the connection. */
        public Builder namespace(String name) {
            namespace = name;
            return this;
        }

        /** A number, a name or the output of {@code ceph --version}; by default one that has msgr2. */
        public Builder cephVersion(String text) {
            version = text;
            return this;
        }

        /** The Service's msgr1 port, 6789 by default. It always targets 6789. */
        public Builder port(int number) {
            port = number;
            return this;
        }

        public Builder msgr2Only(boolean only) {
            msgr2Only = only;
            return this;
        }

        /** {@code IPv4} or {@code IPv6}; by default the cluster's first. */
        public Builder ipFamily(String family) {
            ipFamily = family;
            return this;
        }

        /** The object with which the Services are to be deleted, as {@code APIVERSION/KIND/NAME}. */
        public Builder owner(String reference) {
            owner = reference;
            return this;
        }

        public Builder dryRun(boolean dry) {
            dryRun = dry;
            return this;
        }

        public MonRequest build() {
            MonRequest request = new MonRequest(this);
            request.validate();
            return request;
        }
    }
}
