package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.FailureCollector;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.Recollection;
import io.jenkins.plugins.berth.engine.release.internal.apply.ObjectWrite.Mode;
import io.jenkins.plugins.berth.engine.release.internal.apply.remove.Adoptions;
import io.jenkins.plugins.berth.engine.release.internal.apply.remove.Removal;
import io.jenkins.plugins.berth.engine.release.internal.apply.remove.Remover;
import io.jenkins.plugins.berth.engine.release.internal.object.ApplyMethod;
import io.jenkins.plugins.berth.engine.release.internal.object.Denials;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldManager;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveChange;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveReader;
import io.jenkins.plugins.berth.engine.release.internal.object.Rejections;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.object.StoredForm;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevision;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has the server try all that a revision writes, so that what it is going to refuse is refused before any change. */
public record Preflight(
        Cluster cluster,
        KindCatalog catalog,
        LiveReader reader,
        OwnerCheck owners,
        Remover remover,
        ApplyTerms.Conflicts conflicts,
        Recollection recollection,
        Events events) {

    /** One object to try. */
    private record Trial(ReleaseObject object, Map<String, Object> live, ObjectWrite write) {}

    /** @param settled whether the server would leave the object exactly as it is */
    private record Tried(LiveChange change, boolean settled) {}

    /** {@code hookEvents} are those whose hooks will run. */
    public Rehearsal rehearse(TargetRevision target, List<String> hookEvents) {
        List<ReleaseObject> hooks = hooksOf(target, hookEvents);
        if (!hooks.isEmpty()) {
            // What a hook does cannot be undone, so it runs only on the strength of fresh answers.
            recollection.forget();
        }
        LiveObjects live = reader.whole(Stream.of(target.definitions(), target.objects(), hooks)
                .flatMap(objects -> ReleaseObject.ids(objects).stream())
                .distinct()
                .toList());
        Map<String, Map<String, Object>> adopted = new LinkedHashMap<>(owners.adoptions(target, live));
        adopted.replaceAll((identity, object) -> Adoptions.snapshot(object));
        adopted.putAll(target.revision().details().adopted());
        ApplyTerms terms = termsFor(target, adopted.keySet());

        List<Trial> objects = new ArrayList<>(trials(target.definitions(), live, ApplyTerms.forDefinitions()));
        objects.addAll(
                trials(target.objects().stream().map(owners.ownership()::claim).toList(), live, terms));
        List<Trial> changing = objects.stream()
                .filter(trial -> !trial.write().changesNothing())
                .toList();
        List<ReleaseObject> firstHooks =
                hooksOf(target, hookEvents.stream().limit(1).toList());
        Prerequisites prerequisites = prerequisites(target, changing, firstHooks);

        Map<ObjectId, Map<String, Object>> manifests = new HashMap<>();
        Stream.concat(target.definitions().stream(), target.objects().stream())
                .forEach(object -> manifests.put(object.id(), object.body()));
        FailureCollector failures = new FailureCollector();
        List<Tried> tried = new ArrayList<>();
        failures.attempt(() -> tried.addAll(Parallel.map(
                withOneOfEachKind(changing, objects), trial -> tryObject(trial, manifests, terms, prerequisites))));
        failures.attempt(
                () -> Parallel.forEach(hooks, hook -> tryHook(hook, live.orEmpty(hook.id()), terms, prerequisites)));
        failures.throwIfAny();
        List<LiveChange> changes = Stream.concat(tried.stream().map(Tried::change), removals(target, adopted).stream())
                .toList();
        // Under new rules, the same write may make something else of an object.
        boolean sameRules = changing.stream().map(trial -> trial.object().id()).noneMatch(Kind::setsRules);
        Set<ObjectId> settled = tried.stream()
                .filter(each -> sameRules && each.settled())
                .map(each -> each.change().id())
                .collect(Collectors.toSet());
        return new Rehearsal(live, adopted, terms, changes, settled);
    }

    private ApplyTerms termsFor(TargetRevision target, Set<String> adopting) {
        Map<String, List<Map<String, Object>>> earlier = new HashMap<>();
        target.baseline().applied().forEach(object -> earlier.computeIfAbsent(
                        object.id().identity(), identity -> new ArrayList<>())
                .add(owners.ownership().claim(object).body()));
        Autoscalers autoscalers = new Autoscalers(
                cluster, target.objects(), target.revision().details().leftovers());
        return new ApplyTerms(target.revision().applyMethod(), conflicts, earlier, adopting, autoscalers);
    }

    private List<ReleaseObject> hooksOf(TargetRevision target, List<String> events) {
        return events.stream()
                .flatMap(event -> target.hooksToRun(event).stream())
                .flatMap(hook -> catalog.stored(hook.manifestsToRun()).stream())
                .distinct()
                .toList();
    }

    private static List<Trial> trials(List<ReleaseObject> objects, LiveObjects live, ApplyTerms terms) {
        return objects.stream()
                .map(object -> new Trial(
                        object, live.orEmpty(object.id()), new ObjectWrite(object, live.orEmpty(object.id()), terms)))
                .toList();
    }

    /** An object that does not change is still written, so its kind has to be permitted. */
    private static List<Trial> withOneOfEachKind(List<Trial> changing, List<Trial> all) {
        Function<Trial, String> kind =
                trial -> trial.object().id().kind() + " " + trial.object().id().namespace();
        Set<String> covered = changing.stream().map(kind).collect(Collectors.toCollection(HashSet::new));
        Set<ObjectId> chosen =
                changing.stream().map(trial -> trial.object().id()).collect(Collectors.toSet());
        return all.stream()
                .filter(trial -> chosen.contains(trial.object().id()) || covered.add(kind.apply(trial)))
                .toList();
    }

    private Prerequisites prerequisites(TargetRevision target, List<Trial> changing, List<ReleaseObject> firstHooks) {
        List<ReleaseObject> written = Stream.concat(changing.stream().map(Trial::object), firstHooks.stream())
                .toList();
        // Whether the release's own namespace is there, or may be made, is settled before this.
        Set<String> namespaces =
                new HashSet<>(Set.of(owners.ownership().release().namespace()));
        Stream.concat(written.stream(), target.expected().stream())
                .map(ReleaseObject::id)
                .filter(Kind.NAMESPACE::is)
                .forEach(id -> namespaces.add(id.name()));
        boolean webhooks =
                target.objects().stream().anyMatch(object -> object.id().kind().endsWith("WebhookConfiguration"));
        return new Prerequisites(
                Stream.concat(written.stream(), target.expected().stream()).toList(),
                new HookPowers(cluster, catalog, firstHooks),
                webhooks,
                namespaces);
    }

    /** A new object is shown as the chart has it. */
    private Tried tryObject(
            Trial trial, Map<ObjectId, Map<String, Object>> manifests, ApplyTerms terms, Prerequisites prerequisites) {
        ObjectId id = trial.object().id();
        Optional<Map<String, Object>> answer = attempt(
                trial.object(),
                trial.live(),
                prerequisites,
                through -> recollection.recall(
                        trial.write().inputs(), () -> trial.write().send(through, Mode.DRY_RUN)));
        if (trial.live().isEmpty()) {
            return new Tried(new LiveChange(id, null, manifests.get(id)), false);
        }
        Map<String, Object> result =
                answer.filter(any -> !prerequisites.changesDefinitionOf(id)).orElseGet(trial.write()::estimate);
        Map<String, Object> earlier = terms.earlierOf(id).stream().findFirst().orElse(Map.of());
        return new Tried(
                LiveChange.between(
                        id, trial.live(), result, trial.write().body(), StoredForm.of(id, earlier, trial.live())),
                trial.write().changesNothing() && answer.equals(Optional.of(trial.live())));
    }

    /** A hook that exists is usually deleted first, so it is tried as a new object, whose name alone is taken. */
    private void tryHook(ReleaseObject hook, Map<String, Object> live, ApplyTerms terms, Prerequisites prerequisites) {
        owners.checkHookMayReplace(hook, live);
        attempt(
                hook,
                Map.of(),
                prerequisites,
                through -> live.isEmpty()
                        ? new ObjectWrite(hook, live, ApplyTerms.forHooks(terms.method(), conflicts))
                                .send(through, Mode.DRY_RUN)
                        : tryCreating(through, hook.body(), terms.method()));
    }

    private static Map<String, Object> tryCreating(Cluster through, Map<String, Object> body, ApplyMethod method) {
        try {
            return through.create(
                    body,
                    (method == ApplyMethod.SERVER ? FieldManager.AS_HELM : WriteOptions.by(FieldManager.HELM))
                            .dryRun());
        } catch (ApiException e) {
            // An object that it replaces still holds its name, its ports and its share of a quota.
            if (Prerequisites.isMalformed(e) || Denials.isByRole(e)) {
                throw e;
            }
            return body;
        }
    }

    /** Empty if the server cannot tell yet. */
    private Optional<Map<String, Object>> attempt(
            ReleaseObject object,
            Map<String, Object> live,
            Prerequisites prerequisites,
            Function<Cluster, Map<String, Object>> dryRun) {
        if (!catalog.isServed(object.id())) {
            return Optional.empty();
        }
        try {
            return Optional.of(withoutAwaitingWebhooks(dryRun));
        } catch (ApiException e) {
            if (!prerequisites.mayResolve(object, e)) {
                throw Rejections.explained(object, live, e);
            }
            if (Prerequisites.missingNamespace(e).isPresent()) {
                tryElsewhere(object, prerequisites);
            } else if (!e.isNotFound() && !prerequisites.changesDefinitionOf(object.id())) {
                events.progress("Going on, since an earlier part of this revision may resolve it: "
                        + Rejections.explained(object, live, e).failure().problem());
            }
            return Optional.empty();
        }
    }

    /** A webhook that is down may be one that this revision mends, so only other outages are sat out. */
    private Map<String, Object> withoutAwaitingWebhooks(Function<Cluster, Map<String, Object>> dryRun) {
        try {
            return dryRun.apply(cluster.retryingUntil(Deadline.after(Duration.ZERO)));
        } catch (UnreachableException e) {
            return dryRun.apply(cluster);
        } catch (ApiException e) {
            boolean passing = e.code() == 429 || (e.code() >= 500 && !Prerequisites.isMalformed(e));
            if (!passing || e.getMessage().contains("failed calling webhook")) {
                throw e;
            }
            return dryRun.apply(cluster);
        }
    }

    /** The server validates nothing in a namespace that is yet to be made, but every cluster has this one. */
    private void tryElsewhere(ReleaseObject object, Prerequisites prerequisites) {
        try {
            tryCreating(cluster, MapEdits.with(object.body(), "default", "metadata", "namespace"), ApplyMethod.CLIENT);
        } catch (ApiException e) {
            if (!Denials.isByRole(e) && !prerequisites.mayResolve(object, e)) {
                throw Rejections.explained(
                        object,
                        Map.of(),
                        e.with(e.failure()
                                .describedAs(e.failure()
                                        .problem()
                                        .replace(
                                                object.id().ref().in("default").toString(),
                                                object.id().toString()))));
            }
        }
    }

    private List<LiveChange> removals(TargetRevision target, Map<String, Map<String, Object>> adopted) {
        Removal removal = remover.survey(target.revision().details().leftovers(), adopted, Removal.Purpose.PRUNE);
        remover.checkPermitted(removal);
        Stream<LiveChange> deleted = removal.doomed().stream()
                .map(id -> new LiveChange(
                        id,
                        target.baseline().manifestOf(id).orElse(removal.live().orEmpty(id)),
                        null));
        Stream<LiveChange> restored = removal.restored().entrySet().stream()
                .map(entry -> new LiveChange(entry.getKey(), removal.live().orEmpty(entry.getKey()), entry.getValue()));
        return Stream.concat(deleted, restored).toList();
    }
}
