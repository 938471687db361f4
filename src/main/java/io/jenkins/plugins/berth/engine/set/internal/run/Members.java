package io.jenkins.plugins.berth.engine.set.internal.run;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.set.SetReport;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Hooks;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Release;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.ReleaseCharts;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The members of one run, each after those that it needs, and the clusters that they are in. */
public final class Members implements AutoCloseable {
    private static final int FAILURES_SHOWN = 10;

    private final List<Member> all = new ArrayList<>();
    private final Function<String, Connection> connections;
    private final Map<String, Cluster> clusters = new ConcurrentHashMap<>();
    private final ReleaseCharts charts;
    private final Hooks hooks;
    private final Events events;

    /** Takes each release with those that it waits for, which come before it. */
    public Members(
            Map<Release, List<Release>> chosen,
            String defaultNamespace,
            Function<String, Connection> connections,
            ReleaseCharts charts,
            Hooks hooks,
            Events events) {
        this.connections = connections;
        this.charts = charts;
        this.hooks = hooks;
        this.events = events;
        Map<Release, Member> byRelease = new HashMap<>();
        Map<String, Member> byId = new HashMap<>();
        chosen.forEach((release, needs) -> {
            Member member = new Member(
                    release,
                    idOf(release, defaultNamespace),
                    needs.stream().map(byRelease::get).toList(),
                    events);
            Member twin = byId.put(member.toString(), member);
            if (twin != null) {
                throw new BerthException(
                        release.place() + ": the release " + member + " is also declared in " + twin.release.place());
            }
            byRelease.put(release, member);
            all.add(member);
        });
    }

    private ReleaseId idOf(Release release, String defaultNamespace) {
        String named = release.namespace().isEmpty() ? defaultNamespace : release.namespace();
        String namespace = named.isEmpty() ? namespaceOf(release.kubeContext()) : named;
        try {
            return new ReleaseId(namespace, release.name());
        } catch (BerthException e) {
            throw new BerthException(release.place() + ": " + e.getMessage(), e);
        }
    }

    private String namespaceOf(String context) {
        try {
            return connections.apply(context).defaultNamespace();
        } catch (BerthException e) {
            // As in Helm, a broken kubeconfig does not stop rendering. Connecting reports it.
            return "default";
        }
    }

    List<Member> all() {
        return all;
    }

    List<Member> where(Predicate<Member> test) {
        return all.stream().filter(test).toList();
    }

    Events events() {
        return events;
    }

    Cluster clusterOf(Member member) {
        return clusters.computeIfAbsent(
                member.release.kubeContext(), context -> Cluster.connect(connections.apply(context)));
    }

    Releases releasesOf(Member member) {
        return new Releases(clusterOf(member), member.events).recalling(member.recollection);
    }

    /** Runs the member's prepare hooks, and loads its chart and values. */
    void prepare(Member member) {
        member.prepared = true;
        hook("prepare", member, null);
        member.source = charts.of(member.release, member.events);
        member.secrets = charts.secretsBesideValues(member.release);
    }

    void hook(String event, Member member, @Nullable String error) {
        hooks.run(event, member.release, error, member.events);
    }

    /** Does the work after the prepare hooks of the files, and before all cleanup hooks, however it ends. */
    public <T> T betweenHooks(Supplier<T> work) {
        List<State> states =
                all.stream().map(member -> member.release.state()).distinct().toList();
        try {
            states.forEach(state -> hooks.run("prepare", state));
            return work.get();
        } finally {
            if (!Thread.currentThread().isInterrupted()) {
                where(member -> member.prepared).forEach(member -> cleanUp(() -> hook("cleanup", member, null)));
                states.forEach(state -> cleanUp(() -> hooks.run("cleanup", state)));
            }
        }
    }

    /** Does what must not hide how the run ended. */
    void cleanUp(Runnable hook) {
        try {
            hook.run();
        } catch (BerthException e) {
            events.warning(e.getMessage());
        }
    }

    /** One error for all. Members that failed for the same reason, such as a cluster that is down, share a line. */
    static Failure together(Map<Member, BerthException> failures) {
        Map<String, List<Member>> byCause = new LinkedHashMap<>();
        failures.forEach(
                (member, failure) -> byCause.computeIfAbsent(failure.failure().problem(), key -> new ArrayList<>())
                        .add(member));
        String problem = byCause.entrySet().stream()
                        .limit(FAILURES_SHOWN)
                        .map(cause -> cause.getValue().get(0)
                                + (cause.getValue().size() > 1
                                        ? " and " + (cause.getValue().size() - 1) + " more"
                                        : "")
                                + ": " + cause.getKey())
                        .collect(Collectors.joining("\n"))
                + (byCause.size() > FAILURES_SHOWN
                        ? "\nand " + (byCause.size() - FAILURES_SHOWN) + " more failures"
                        : "");
        return Failure.ofAll(
                failures.values().stream().map(BerthException::failure).toList(), problem);
    }

    static void refuseIfAny(Map<Member, BerthException> failures) {
        if (!failures.isEmpty()) {
            throw new BerthException(together(failures));
        }
    }

    public SetReport report(String environment, String token) {
        return new SetReport(environment, all.stream().map(Member::summary).toList(), token);
    }

    @Override
    public void close() {
        clusters.values().forEach(Cluster::close);
    }
}
