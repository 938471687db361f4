package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.jenkins.plugins.berth.cli.operator.WorkQueue.Next;
import io.jenkins.plugins.berth.cli.operator.internal.ansible.AnsibleRunner;
import io.jenkins.plugins.berth.cli.operator.internal.ansible.RunResult;
import io.jenkins.plugins.berth.cli.operator.internal.ansible.RunVariables;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Caches;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Causes;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Owner;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ResourceKey;
import io.jenkins.plugins.berth.cli.operator.internal.cache.RunGrant;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ServedKind;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.ApiProxy;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Automation;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.GoDuration;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One pass over one resource: finalizer, status, the run of Ansible, and when to come back. */
final class Reconciler {
    /** What the reconcilers of all kinds work with. */
    record Tools(
            KubernetesClient client,
            Settings settings,
            Caches caches,
            ApiProxy proxy,
            AnsibleRunner ansible,
            Metrics metrics,
            Clock clock) {}

    private static final String ANNOTATION = "ansible.sdk.operatorframework.io/";

    private final Watch watch;
    private final ServedKind kind;
    private final Tools tools;

    Reconciler(Watch watch, ServedKind kind, Tools tools) {
        this.watch = watch;
        this.kind = kind;
        this.tools = tools;
    }

    Next reconcile(ResourceKey key, Events events) throws InterruptedException {
        try {
            WatchedResource resource = WatchedResource.read(tools.client(), kind, key, tools.caches())
                    .orElse(null);
            return resource == null || !isDue(resource) ? new Next.OnChange() : reconcile(resource, events);
        } catch (KubernetesClientException e) {
            events.warning(Causes.describe(e));
            tools.metrics().count(kind.kind(), "failed");
            return new Next.Retry();
        }
    }

    private boolean isDue(WatchedResource resource) {
        return !resource.isBeingDeleted()
                || (watch.finalizer() != null
                        && resource.metadata()
                                .getFinalizers()
                                .contains(watch.finalizer().name()));
    }

    private Next reconcile(WatchedResource resource, Events events) throws InterruptedException {
        Watch.Finalizer finalizer = watch.finalizer();
        boolean finalizing = resource.isBeingDeleted();
        if (finalizer != null && !finalizing) {
            resource.addFinalizer(finalizer.name());
        }
        report(resource, Conditions::started);
        // The writes above may have met a newer resource, whose own event brings the next pass.
        if (resource.isGone() || resource.isBeingDeleted() != finalizing) {
            return new Next.OnChange();
        }
        RunResult result;
        Duration period = Duration.ZERO;
        try {
            period = period(resource.metadata());
            result = run(
                    resource, finalizer != null && finalizing ? finalizer.automation() : watch.automation(), events);
        } catch (BerthException e) {
            result = RunResult.failed(e.getMessage());
        }
        RunResult ended = result;
        if (ended.requeueAfter() != null) {
            return requeue(ended, ended.requeueAfter(), events);
        }
        report(resource, conditions -> conditions.ended(ended));
        tools.metrics().count(kind.kind(), ended.failure() == null ? "succeeded" : "failed");
        if (ended.failure() != null) {
            events.warning("the run failed: " + ended.failure());
            return new Next.Retry();
        }
        events.progress(finalizing ? "finalized" : "reconciled");
        if (finalizer != null && finalizing) {
            resource.removeFinalizer(finalizer.name());
            return new Next.OnChange();
        }
        return period.isZero() ? new Next.OnChange() : new Next.After(period);
    }

    /** The work is unfinished whatever the rest of the play did, so the finalizer and the status stay as they are. */
    private Next requeue(RunResult ended, Duration asked, Events events) {
        if (ended.failure() != null) {
            events.warning("the run failed after it had asked for another: " + ended.failure());
        }
        Duration delay = asked.compareTo(Duration.ZERO) > 0 ? asked : Duration.ofSeconds(1);
        events.progress("not finished; the next run is in " + delay.toMillis() / 1000.0 + "s");
        return new Next.After(delay);
    }

    private RunResult run(WatchedResource resource, Automation automation, Events events) throws InterruptedException {
        ObjectMeta metadata = resource.metadata();
        int verbosity =
                number(metadata, "verbosity", tools.settings().verbosityOf(kind.kind()), Settings.MAX_VERBOSITY);
        int artifacts = number(metadata, "max-runner-artifacts", watch.maxRunnerArtifacts(), Integer.MAX_VALUE);
        Map<String, Object> variables = RunVariables.of(watch, resource.plain(), events);
        long start = System.nanoTime();
        try (ApiProxy.Pass pass =
                tools.proxy().admit(RunGrant.of(watch, kind, new Owner(resource.key(), metadata.getUid())))) {
            return tools.ansible()
                    .run(
                            new AnsibleRunner.Run(
                                    resource.key(), automation, variables, pass.kubeconfig(), verbosity, artifacts),
                            events);
        } finally {
            tools.metrics().time(kind.kind(), Duration.ofNanos(System.nanoTime() - start));
        }
    }

    private void report(WatchedResource resource, Function<Conditions, List<Object>> edit) {
        if (watch.has(Watch.Feature.MANAGE_STATUS)) {
            resource.setConditions(
                    status -> edit.apply(new Conditions(status, tools.clock().instant())));
        }
    }

    private Duration period(ObjectMeta metadata) {
        String name = ANNOTATION + "reconcile-period";
        String text = metadata.getAnnotations().get(name);
        if (text == null) {
            return watch.reconcilePeriod().isZero() ? tools.settings().reconcilePeriod() : watch.reconcilePeriod();
        }
        return GoDuration.tryParse(text)
                .filter(period -> !period.isNegative())
                .orElseThrow(() -> new BerthException(name + " must be a duration such as 30s, not \"" + text + "\""));
    }

    private static int number(ObjectMeta metadata, String annotation, int byDefault, int most) {
        String text = metadata.getAnnotations().get(ANNOTATION + annotation);
        return text == null ? byDefault : Settings.wholeNumber(ANNOTATION + annotation, text, 0, most);
    }
}
