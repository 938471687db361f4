package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which releases to list, in what order. */
public final class ListRequest implements Serializable {
    private static final long serialVersionUID = 1L;

    /** What to sort by, ascending unless reversed. */
    public enum Order {
        NAME,
        DATE
    }

    final @Nullable String namespace;
    final Set<RevisionStatus> statuses;
    final String filter;
    final String selector;
    final Order order;
    final boolean reverse;
    final int offset;
    final int limit;

    private ListRequest(Builder builder) {
        namespace = builder.namespace;
        statuses = builder.statuses;
        filter = builder.filter;
        selector = builder.selector;
        order = builder.order;
        reverse = builder.reverse;
        offset = builder.offset;
        limit = builder.limit;
    }

    public static Builder inNamespace(String namespace) {
        ReleaseId.checkNamespace(namespace);
        return new Builder(namespace);
    }

    public static Builder inAllNamespaces() {
        return new Builder(null);
    }

    /** Starts with every release, by name. */
    public static final class Builder {
        private final @Nullable String namespace;
        private Set<RevisionStatus> statuses = Set.of();
        private String filter = "";
        private String selector = "";
        private Order order = Order.NAME;
        private boolean reverse;
        private int offset;
        private int limit;

        private Builder(@Nullable String namespace) {
            this.namespace = namespace;
        }

        /**
         * Keeps releases whose latest revision has one of these states; none means all. As in Helm, asking for
         * superseded alone lists every superseded revision.
         */
        public Builder statuses(Set<RevisionStatus> value) {
            statuses = Set.copyOf(value);
            return this;
        }

        /** A regular expression (RE2) that must occur in the name. */
        public Builder filter(String value) {
            filter = value;
            return this;
        }

        /** A Kubernetes label selector for the release's labels. */
        public Builder selector(String value) {
            selector = value;
            return this;
        }

        public Builder order(Order value) {
            order = value;
            return this;
        }

        public Builder reverse(boolean value) {
            reverse = value;
            return this;
        }

        public Builder offset(int value) {
            offset = notNegative(value, "offset");
            return this;
        }

        /** The most releases to return, or 0 for all. */
        public Builder limit(int value) {
            limit = notNegative(value, "limit");
            return this;
        }

        public ListRequest build() {
            return new ListRequest(this);
        }

        private static int notNegative(int value, String what) {
            if (value < 0) {
                throw new BerthException("the " + what + " must be 0 or more, not " + value);
            }
            return value;
        }
    }
}
