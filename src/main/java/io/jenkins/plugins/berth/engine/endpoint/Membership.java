package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.Watch;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who belongs to a replica set at one moment, going by its pods and the StatefulSets behind them. */
final class Membership {
    private static final int NAMED_ABSENTEES = 10;

    /** What a StatefulSet says of its pods. */
    private sealed interface Scale {}

    private record Ordinals(int first, int count) implements Scale {
        boolean contains(int ordinal) {
            return ordinal >= first && ordinal - first < count;
        }
    }

    private enum Unknown implements Scale {
        NO_SUCH_SET,
        NOT_PERMITTED
    }

    private final Cluster cluster;
    private final Query selection;
    private final @Nullable Integer expected;
    private final Map<String, Scale> scales = new HashMap<>();
    private final Set<PodName> strangers = new TreeSet<>();
    private final Set<String> sets = new TreeSet<>();
    private final Map<PodName, Tree> pods = new TreeMap<>();

    private Membership(Cluster cluster, Query selection, @Nullable Integer expected) {
        this.cluster = cluster;
        this.selection = selection;
        this.expected = expected;
    }

    static Membership of(Watch watch, Query selection, Cluster cluster, PerconaConventions conventions) {
        Membership membership = new Membership(cluster, selection, conventions.request().members);
        for (Map<String, Object> pod : watch.objects(selection)) {
            if (conventions.runsMongod(Tree.of(pod))) {
                membership.consider(Tree.of(pod));
            } else {
                membership.strangers.add(
                        PodName.parse(Tree.of(pod, "metadata", "name").string()));
            }
        }
        return membership;
    }

    private void consider(Tree pod) {
        PodName name = PodName.parse(pod.at("metadata", "name").string());
        sets.add(name.set());
        boolean leaving = pod.at("metadata", "deletionTimestamp").exists()
                || List.of("Succeeded", "Failed")
                        .contains(pod.at("status", "phase").string())
                || (scale(name) instanceof Ordinals wanted && !wanted.contains(name.ordinal()));
        if (!leaving) {
            pods.put(name, pod);
        }
    }

    /** In ordinal order. */
    Map<PodName, Tree> pods() {
        return pods;
    }

    /** Which pods are still to come, if any are. */
    Optional<String> missing() {
        List<String> absent = sets.stream()
                .flatMap(this::wantedPods)
                .filter(name -> !pods.containsKey(name))
                .limit(NAMED_ABSENTEES)
                .map(PodName::toString)
                .toList();
        if (expected == null ? !pods.isEmpty() && absent.isEmpty() : pods.size() >= expected) {
            return Optional.empty();
        }
        return Optional.of(
                absent.isEmpty()
                        ? (expected == null ? "a pod" : expected + " pods (found " + pods.size() + ")") + " labelled "
                                + selection.labels() + " in namespace " + selection.namespace()
                        : (absent.size() == 1 ? "pod " : "pods ") + String.join(", ", absent));
    }

    /** False of a pod that is only restarting: its Service holds an address that the others know it by. */
    boolean isScaledAway(PodName name) {
        if (pods.containsKey(name)) {
            return false;
        }
        if (strangers.contains(name)) {
            return true;
        }
        Scale scale = scale(name);
        if (scale instanceof Ordinals wanted) {
            return !wanted.contains(name.ordinal());
        }
        return expected == null ? scale == Unknown.NO_SUCH_SET : name.ordinal() < 0 || name.ordinal() >= expected;
    }

    /** Whether nothing says how many members there should be, although something might. */
    boolean isGuessed() {
        return expected == null && scales.containsValue(Unknown.NOT_PERMITTED);
    }

    private Stream<PodName> wantedPods(String set) {
        return scales.get(set) instanceof Ordinals wanted
                ? IntStream.range(0, wanted.count()).mapToObj(index -> new PodName(set, wanted.first() + index))
                : Stream.empty();
    }

    private Scale scale(PodName name) {
        return name.ordinal() < 0 ? Unknown.NO_SUCH_SET : scales.computeIfAbsent(name.set(), this::read);
    }

    private Scale read(String set) {
        try {
            return cluster.get(new ObjectRef("apps/v1", "StatefulSet", selection.namespace(), set))
                    .map(object -> Tree.of(object, "spec"))
                    .<Scale>map(spec ->
                            new Ordinals((int) spec.at("ordinals", "start").number(0), (int)
                                    spec.at("replicas").number(1)))
                    .orElse(Unknown.NO_SUCH_SET);
        } catch (ApiException e) {
            if (e.isForbidden()) {
                return Unknown.NOT_PERMITTED;
            }
            throw e;
        }
    }
}
