package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.FailureCollector;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.object.Denials;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import io.jenkins.plugins.berth.engine.release.internal.object.Ownership;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevision;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The checks that refuse an operation before it has changed anything. */
public record Preflight(
        Cluster cluster, KindCatalog catalog, Ownership ownership, Set<DeployExtra> extras, Events events) {

    /** No object may exist already unless it is this release's, or the user asked to take it. */
    public void checkOwners(TargetRevision target, LiveObjects live) {

        Set<String> known =
                target.before().stream().map(object -> object.id().identity()).collect(Collectors.toSet());
        FailureCollector failures = new FailureCollector();
        for (ReleaseObject object : target.objects()) {
            live.find(object.id()).ifPresent(found -> {
                Optional<String> other = ownership.otherOwner(found);
                boolean foreign = other.isPresent()
                        || !(ownership.isOurs(found)
                                || known.contains(object.id().identity()));
                String owner = other.map(name -> "release " + name).orElse("no release");
                if (foreign && extras.contains(DeployExtra.TAKE_OWNERSHIP)) {
                    events.progress("Taking over " + object.id() + ", which belongs to " + owner);
                } else if (foreign) {
                    failures.add(new BerthException(Failure.of(
                                    Failure.Reason.IN_USE,
                                    object.source() + ": " + object.id()
                                            + " exists and cannot be imported into release " + ownership.release()
                                            + ": it belongs to " + owner)
                            .concerning(object.id())
                            .remediedBy(Remedy.of("rename it, or adopt it with {}", UserOption.TAKE_OWNERSHIP))));
                }
                if (Tree.of(found, "metadata", "deletionTimestamp").exists()) {
                    events.warning(object.id() + " is being deleted, and will be gone in spite of this revision");
                }
            });
        }
        failures.throwIfAny();
    }

    /** Tries one new object or hook of each kind and namespace by a dry run, so that a denial leaves no revision behind. */
    public void checkPermissions(TargetRevision target, List<String> hookEvents, LiveObjects live) {
        Map<String, ReleaseObject> samples = new LinkedHashMap<>();
        List<ReleaseObject> objects = new ArrayList<>(target.objects());
        for (String event : hookEvents) {
            target.revision().hooks(event).forEach(hook -> objects.addAll(catalog.stored(hook.manifests())));
        }
        for (ReleaseObject object : objects) {
            ObjectId id = object.id();
            if (live.find(id).isEmpty()) {
                samples.putIfAbsent(id.apiVersion() + " " + id.kind() + " " + id.namespace(), object);
            }
        }
        samples.values().removeIf(object -> !catalog.isServed(object.id()));
        Cluster once = cluster.retryingUntil(Deadline.after(Duration.ZERO));
        Parallel.forEach(List.copyOf(samples.values()), object -> {
            try {
                once.apply(object.body(), Applier.AS_HELM.dryRun());
            } catch (ApiException e) {
                // Any other refusal may be for want of something that a hook or an earlier object will provide.
                if (Denials.isByRole(e)) {
                    throw Applier.rejected(object, e);
                }
            } catch (UnreachableException e) {
                events.progress("Could not try " + object.id() + " beforehand: " + e.getMessage());
            }
        });
    }
}
