package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.jenkins.plugins.berth.cli.BerthVersion;
import io.jenkins.plugins.berth.cli.operator.internal.ansible.AnsibleRunner;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Causes;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.Listeners;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import java.time.Clock;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The operator's life: start, wait for the Lease, reconcile, and stop on a signal or when a part dies. */
final class Operator {
    private final Settings settings;
    private final Clock clock;
    private final Events events;
    private final Metrics metrics = new Metrics();
    private final CompletableFuture<Void> death = new CompletableFuture<>();

    Operator(Settings settings, Clock clock, Events events) {
        this.settings = settings;
        this.clock = clock;
        this.events = events;
    }

    /** Returns after an interrupt, and throws if the operator cannot go on. */
    void run() {
        try (AnsibleRunner ansible =
                        new AnsibleRunner(settings.environment(), settings.ansibleArgs(), settings.detail());
                KubernetesClient client = OperatorClient.open(settings.environment(), metrics);
                Listeners listeners = new Listeners(clock.instant())) {
            events.progress("Berth " + BerthVersion.current() + ", Java " + Runtime.version() + ", ansible-runner "
                    + ansible.version() + ", Kubernetes " + clusterVersion(client));
            events.progress("runs and their artifacts are in " + ansible.workFolder());
            Controller.Context context =
                    new Controller.Context(client, settings, metrics, clock, events, death::completeExceptionally);
            Controller controller = new Controller(context, listeners, ansible);
            new Monitoring(context, listeners).serve();
            // Closed in reverse: no run may outlive the Lease.
            try (Leadership leadership = campaign(client);
                    controller) {
                lead(controller, leadership == null ? CompletableFuture.completedFuture(null) : leadership.elected());
            }
        } catch (KubernetesClientException e) {
            throw new BerthException(Causes.describe(e), e);
        }
        events.progress("stopped");
    }

    private void lead(Controller controller, CompletableFuture<Void> elected) {
        try {
            CompletableFuture.anyOf(elected, death).get();
            controller.start();
            death.get();
        } catch (ExecutionException e) {
            throw new BerthException(Causes.describe(e), e);
        } catch (InterruptedException | CancelledException signal) {
            Thread.interrupted();
            drain(controller);
        }
    }

    private void drain(Controller controller) {
        events.progress("stopping: waiting for the runs in progress");
        // Losing the Lease meanwhile cuts the wait short.
        death.exceptionally(cause -> {
            controller.close();
            return null;
        });
        try {
            controller.drain(settings.gracefulShutdown());
        } catch (InterruptedException again) {
            events.warning("ending the runs in progress");
        }
    }

    private @Nullable Leadership campaign(KubernetesClient client) {
        if (settings.election() == null) {
            return null;
        }
        Settings.Identity identity = settings.identity();
        String holder = (identity.pod().isEmpty() ? "berth" : identity.pod()) + "_" + UUID.randomUUID();
        Leadership.Candidate candidate =
                new Leadership.Candidate(identity.namespaceWith(client), identity.name(), holder);
        return Leadership.campaign(client, candidate, settings.election(), death::completeExceptionally, events)
                .orElse(null);
    }

    private static String clusterVersion(KubernetesClient client) {
        try {
            return client.getKubernetesVersion().getGitVersion();
        } catch (KubernetesClientException e) {
            throw new BerthException(
                    "cannot use the cluster at " + client.getMasterUrl() + ": " + Causes.describe(e), e);
        }
    }
}
