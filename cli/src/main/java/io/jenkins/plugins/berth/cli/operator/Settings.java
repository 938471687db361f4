package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.jenkins.plugins.berth.cli.operator.internal.ansible.RunReport;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch;
import io.jenkins.plugins.berth.engine.BerthException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The operator's flags and environment, checked.
 *
 * @param environment also what Ansible runs in
 */
record Settings(
        List<Watch> watches,
        Map<String, String> environment,
        Identity identity,
        @Nullable Election election,
        Addresses addresses,
        boolean injectOwner,
        int maxConcurrent,
        Duration reconcilePeriod,
        Duration gracefulShutdown,
        int verbosity,
        String ansibleArgs,
        RunReport.Detail detail) {

    static final int MAX_VERBOSITY = 7;

    /** Each may be empty: an operator needs no name, and need not run in a pod. */
    record Identity(String name, String namespace, String pod) {
        /** By default the namespace is that of the operator's credentials. */
        String namespaceWith(KubernetesClient client) {
            return namespace.isEmpty() ? Objects.requireNonNullElse(client.getNamespace(), "default") : namespace;
        }
    }

    /** An election that only the operator's name implies is not {@code required}: it needs rights that may be lacking. */
    record Election(Duration leaseDuration, Duration renewDeadline, boolean required) {}

    enum MetricsAccess {
        PLAIN,
        TLS,
        TLS_AND_RBAC
    }

    /** A null address is turned off. */
    record Addresses(
            int proxyPort,
            @Nullable InetSocketAddress playbookMetrics,
            @Nullable InetSocketAddress probes,
            @Nullable InetSocketAddress metrics,
            MetricsAccess metricsAccess) {}

    /** Empty for all namespaces. */
    List<String> namespaces() {
        return Arrays.stream(environment.getOrDefault("WATCH_NAMESPACE", "").split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    int maxConcurrentOf(Kind kind) {
        int older = perKind("WORKER", kind, maxConcurrent, 1, Integer.MAX_VALUE);
        return perKind("MAX_CONCURRENT_RECONCILES", kind, older, 1, Integer.MAX_VALUE);
    }

    int verbosityOf(Kind kind) {
        return perKind("ANSIBLE_VERBOSITY", kind, verbosity, 0, MAX_VERBOSITY);
    }

    static int wholeNumber(String name, String text, int least, int most) {
        if (text.matches("\\d{1,9}") && Integer.parseInt(text) >= least && Integer.parseInt(text) <= most) {
            return Integer.parseInt(text);
        }
        String range = most == Integer.MAX_VALUE ? "of " + least + " or more" : "from " + least + " to " + most;
        throw new BerthException(name + " must be a whole number " + range + ", not \"" + text + "\"");
    }

    private int perKind(String prefix, Kind kind, int byDefault, int least, int most) {
        String variable = String.join("_", prefix, kind.name(), kind.group())
                .replace('.', '_')
                .toUpperCase(Locale.ROOT);
        String text = environment.get(variable);
        return text == null ? byDefault : wholeNumber(variable, text.strip(), least, most);
    }
}
