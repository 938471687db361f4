package io.jenkins.plugins.berth.engine.set;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.TemplateOutput;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Helmfiles;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Hooks;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Needs;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Release;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.ReleaseCharts;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Workspace;
import io.jenkins.plugins.berth.engine.set.internal.run.Members;
import io.jenkins.plugins.berth.engine.set.internal.run.RunSettings;
import io.jenkins.plugins.berth.engine.set.internal.run.SetPlanner;
import io.jenkins.plugins.berth.engine.set.internal.run.SetRendering;
import io.jenkins.plugins.berth.engine.set.internal.run.SetRollout;
import io.jenkins.plugins.berth.engine.set.internal.run.SetSurvey;
import io.jenkins.plugins.berth.engine.set.internal.run.UnnamedRun;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The releases of a Helmfile environment. Each way to a cluster is asked for by the name of its context, which is
 * empty for members that name none.
 */
public final class ReleaseSet {
    private final SetRequest request;
    private final Workspace workspace;
    private final Helmfiles helmfiles;
    private final Events events;

    private ReleaseSet(SetRequest request, Workspace workspace, Helmfiles helmfiles) {
        this.request = request;
        this.workspace = workspace;
        this.helmfiles = helmfiles;
        this.events = workspace.events();
    }

    /**
     * Reads the Helmfiles and their state values, but no chart yet.
     *
     * @param folder what the request's file names start from
     * @param environment the variables that templates read
     */
    public static ReleaseSet read(
            SetRequest request, Path folder, Map<String, String> environment, ProgramRunner programs, Events events) {
        Workspace workspace = new Workspace(folder, environment, programs, events);
        return workspace.masking(
                () -> new ReleaseSet(request, workspace, new Helmfiles(workspace, request.choice(folder))));
    }

    /** As {@code helmfile list}: by namespace and name, and with those that a condition turns off. */
    public List<ListedRelease> list() {
        return helmfiles.listed().stream()
                .map(found -> new ListedRelease(
                        found.release().name(),
                        found.release().namespace(),
                        found.enabled(),
                        found.release().isInstalled(),
                        found.release().labels(),
                        found.release().chart(),
                        found.release().version()))
                .sorted(Comparator.comparing(ListedRelease::namespace).thenComparing(ListedRelease::name))
                .toList();
    }

    /** As {@code helmfile template}: the text of each member, with no cluster. Secrets are not masked. */
    public List<String> template(Set<TemplateOutput.Extra> extras, Function<String, Connection> connections) {
        return run("template", connections, members -> new SetRendering(members, request.concurrency).texts(extras));
    }

    /** What {@link #apply} would change. Every member that cannot be deployed is named in one error. */
    public SetReport plan(Function<String, Connection> connections) {
        return run("diff", connections, members -> {
            SetPlanner planner = new SetPlanner(members, settings(""));
            return members.report(request.environment(), planner.plan().toString());
        });
    }

    /**
     * Plans, and then deploys the members that would change.
     *
     * @throws SetException if a member fails; after a cancellation it is a suppressed exception
     */
    public SetReport apply(Function<String, Connection> connections) {
        return run("apply", connections, this::deploy);
    }

    /**
     * As {@link #apply}, and then reads the members' revisions, values and health. A member's failure, also in the
     * plan, is part of the result instead of being thrown.
     *
     * @param secrets the texts that the request masks
     */
    public SetOutcome applyAndSurvey(Function<String, Connection> connections, List<String> secrets) {
        return run("apply", connections, members -> new SetSurvey(members, secrets, workspace::mask)
                .after(() -> deploy(members), request.environment(), request.concurrency));
    }

    private SetReport deploy(Members members) {
        RunSettings settings = settings(request.planToken);
        new SetPlanner(members, settings).plan();
        // With nothing to undo, a new run from where the cluster stands does all that carrying on would.
        if (request.rollbackOnFailure && request.planToken.isEmpty() && request.operationId.isEmpty()) {
            settings = settings.named(new UnnamedRun(members).name());
        }
        return new SetRollout(members, settings).apply(request.environment());
    }

    /** Uninstalls the members, each before those that it needs. It fails as {@link #apply} does. */
    public SetReport destroy(Function<String, Connection> connections) {
        return run("destroy", connections, members -> new SetRollout(members, settings(""))
                .destroy(request.environment()));
    }

    private RunSettings settings(String token) {
        String id = request.operationId.isEmpty() ? UUID.randomUUID().toString() : request.operationId;
        return new RunSettings(
                token, token.isEmpty() ? id : token, request.concurrency, request.rollbackOnFailure, request.options);
    }

    private <T> T run(String command, Function<String, Connection> connections, Function<Members, T> work) {
        return workspace.masking(() -> {
            Hooks hooks = new Hooks(workspace, command);
            try (Members members = new Members(
                    chosen(),
                    request.defaultNamespace,
                    connections,
                    new ReleaseCharts(workspace, helmfiles),
                    hooks,
                    events)) {
                return members.betweenHooks(() -> work.apply(members));
            }
        });
    }

    private Map<Release, List<Release>> chosen() {
        Needs needs = new Needs(helmfiles.releases());
        Set<Release> enabled = helmfiles.releases().stream()
                .filter(Helmfiles.Found::enabled)
                .map(Helmfiles.Found::release)
                .collect(Collectors.toSet());
        Set<Release> chosen = new HashSet<>();
        helmfiles.listed().stream().filter(Helmfiles.Found::enabled).forEach(found -> chosen.add(found.release()));
        boolean grown = request.includedNeeds != SetRequest.IncludedNeeds.NONE;
        while (grown) {
            List<Release> needed = chosen.stream()
                    .flatMap(release -> needs.namedBy(release).stream())
                    .filter(enabled::contains)
                    .toList();
            grown = chosen.addAll(needed) && request.includedNeeds == SetRequest.IncludedNeeds.TRANSITIVE;
        }
        return needs.among(chosen);
    }
}
