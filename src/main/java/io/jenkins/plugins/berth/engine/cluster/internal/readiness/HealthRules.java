package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.cluster.Health;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What ready means for each kind. A status counts only if it is about the object's current generation. */
public final class HealthRules {
    private static final Set<String> PASSIVE_GROUPS = Set.of(
            "rbac.authorization.k8s.io",
            "admissionregistration.k8s.io",
            "networking.k8s.io",
            "scheduling.k8s.io",
            "storage.k8s.io",
            "coordination.k8s.io");
    /** As in Helm 4, a LoadBalancer Service does not wait for its address, which some clusters never give. */
    private static final Set<String> PASSIVE_KINDS = Set.of(
            "/ConfigMap",
            "/Secret",
            "/ServiceAccount",
            "/Service",
            "/LimitRange",
            "/ResourceQuota",
            "batch/CronJob",
            "autoscaling/HorizontalPodAutoscaler");

    public static final Health READY = new Health(Health.State.READY, "");

    private final Tree object;
    private final Tree spec;
    private final Tree status;

    private HealthRules(Map<String, Object> live) {
        object = new Tree(live);
        spec = object.at("spec");
        status = object.at("status");
    }

    public static Health pending(String detail) {
        return new Health(Health.State.PENDING, detail);
    }

    public static Health failed(String detail) {
        return new Health(Health.State.FAILED, detail);
    }

    public static boolean isReadyOnceStored(ObjectRef ref) {
        return PASSIVE_GROUPS.contains(ref.group()) || PASSIVE_KINDS.contains(typeOf(ref));
    }

    public static boolean runsOnce(ObjectRef ref) {
        return isJob(ref) || typeOf(ref).equals("/Pod");
    }

    /** Such as {@code apps/Deployment}; a custom kind may share its name with a built-in one. */
    static String typeOf(ObjectRef ref) {
        return ref.group() + "/" + ref.kind();
    }

    public static Tree condition(Object live, String type) {
        return Tree.of(live, "status", "conditions").items().stream()
                .filter(condition -> condition.at("type").string().equals(type))
                .findFirst()
                .orElse(new Tree(null));
    }

    static boolean holds(Tree condition) {
        return condition.at("status").string().equals("True");
    }

    /** The reason and message of a condition or of a container's state. */
    static String explain(Tree state) {
        return Stream.of("reason", "message")
                .flatMap(key -> state.at(key).nonEmptyString().stream())
                .collect(Collectors.joining(": "));
    }

    public static Health judge(Map<String, Object> live) {
        HealthRules rules = new HealthRules(live);
        if (Tree.of(live, "metadata", "deletionTimestamp").exists() && !hasSucceeded(live)) {
            return pending("being deleted");
        }
        return switch (typeOf(ObjectRef.of(live))) {
            case "apps/Deployment" -> rules.onceObserved(rules::deployment);
            case "apps/StatefulSet" -> rules.onceObserved(rules::statefulSet);
            case "apps/DaemonSet" -> rules.onceObserved(rules::daemonSet);
            case "apps/ReplicaSet", "/ReplicationController" -> rules.onceObserved(rules::replicas);
            case "policy/PodDisruptionBudget" -> rules.onceObserved(() -> READY);
            case "batch/Job" -> rules.job();
            case "/Pod" -> rules.pod();
            case "/PersistentVolumeClaim" -> rules.claim();
            case "apiextensions.k8s.io/CustomResourceDefinition" -> rules.definition();
            default -> rules.byConvention();
        };
    }

    static boolean hasSucceeded(Map<String, Object> live) {
        return Tree.of(live, "status", "completionTime").exists()
                || Tree.of(live, "status", "phase").string().equals("Succeeded");
    }

    static boolean isJob(ObjectRef ref) {
        return typeOf(ref).equals("batch/Job");
    }

    /** A custom resource without a status counts as ready, but its controller may be about to say otherwise. */
    static boolean mayYetGetStatus(Map<String, Object> live) {
        String group = ObjectRef.of(live).group();
        return group.contains(".")
                && !group.endsWith(".k8s.io")
                && Tree.of(live, "status").map().isEmpty();
    }

    private Health onceObserved(Supplier<Health> rule) {
        return count("observedGeneration") < object.at("metadata", "generation").number(1)
                ? pending("not yet seen by its controller")
                : rule.get();
    }

    private Health deployment() {
        if (spec.at("paused").isTrue()) {
            return new Health(Health.State.READY, "paused");
        }
        long wanted = spec.at("replicas").number(1);
        long old = count("replicas") - count("updatedReplicas");
        // While old replicas remain, the available ones may be those.
        Health rollout = shortOf(wanted, "updatedReplicas", "replicas updated")
                .or(() -> old > 0 ? Optional.of(pending(oldReplicas(old))) : Optional.empty())
                .or(() -> shortOf(wanted, "availableReplicas", "replicas available"))
                .orElse(READY);
        Tree progressing = condition("Progressing");
        if (!rollout.isReady() && progressing.at("reason").string().equals("ProgressDeadlineExceeded")) {
            return failed(explain(progressing));
        }
        return unlessPodsAreRefused(rollout);
    }

    private static String oldReplicas(long count) {
        return count == 1 ? "1 old replica not yet replaced" : count + " old replicas not yet replaced";
    }

    private Health replicas() {
        return unlessPodsAreRefused(shortOf(spec.at("replicas").number(1), "availableReplicas", "replicas available")
                .orElse(READY));
    }

    private Health unlessPodsAreRefused(Health health) {
        Tree refusal = condition("ReplicaFailure");
        return !health.isReady() && holds(refusal) ? pending(explain(refusal)) : health;
    }

    private Health statefulSet() {
        if (isUpdatedOnDelete()) {
            return READY;
        }
        long wanted = spec.at("replicas").number(1);
        long partition = spec.at("updateStrategy", "rollingUpdate", "partition").number(0);
        return shortOf(wanted - partition, "updatedReplicas", "replicas updated")
                .or(() -> shortOf(wanted, "readyReplicas", "replicas ready"))
                .orElse(count("replicas") > wanted ? pending("scaling down") : READY);
    }

    private Health daemonSet() {
        long wanted = count("desiredNumberScheduled");
        return shortOf(isUpdatedOnDelete() ? 0 : wanted, "updatedNumberScheduled", "pods updated")
                .or(() -> shortOf(wanted, "numberAvailable", "pods available"))
                .orElse(READY);
    }

    private boolean isUpdatedOnDelete() {
        return spec.at("updateStrategy", "type").string().equals("OnDelete");
    }

    private Health job() {
        if (holds(condition("Failed"))) {
            return failed(explain(condition("Failed")));
        }
        if (holds(condition("Complete"))) {
            return READY;
        }
        return pending(
                spec.at("suspend").isTrue()
                        ? "suspended"
                        : count("succeeded") + " of " + spec.at("completions").number(1) + " pods succeeded");
    }

    private Health pod() {
        String phase = status.at("phase").string("Pending");
        if (phase.equals("Failed")) {
            return failed(explain(status).isEmpty() ? "its phase is Failed" : explain(status));
        }
        return phase.equals("Succeeded") || holds(condition("Ready")) ? READY : pending(phase + ", not ready");
    }

    private Health claim() {
        return switch (status.at("phase").string()) {
            case "Bound" -> READY;
            case "Lost" -> failed("its volume is lost");
            default -> pending("not bound to a volume");
        };
    }

    private Health definition() {
        Tree names = condition("NamesAccepted");
        if (names.at("status").string().equals("False")) {
            return failed(explain(names));
        }
        return holds(condition("Established")) ? READY : pending("not yet established");
    }

    /** Kinds that we do not know are ready unless their status says otherwise, in the usual terms. */
    private Health byConvention() {
        long generation = object.at("metadata", "generation").number(0);
        Tree ready = condition("Ready");
        if (status.at("observedGeneration").number(generation) < generation) {
            return pending("not yet seen by its controller");
        }
        Tree stalled = condition("Stalled");
        if (holds(stalled)) {
            return stalled.at("observedGeneration").number(generation) < generation
                    ? pending("not yet seen by its controller")
                    : failed(explain(stalled));
        }
        if (holds(condition("Reconciling"))) {
            return pending(explain(condition("Reconciling")));
        }
        return ready.exists() && !holds(ready) ? pending(explain(ready)) : READY;
    }

    private Optional<Health> shortOf(long wanted, String field, String what) {
        return count(field) < wanted
                ? Optional.of(pending(count(field) + " of " + wanted + " " + what))
                : Optional.empty();
    }

    private long count(String field) {
        return status.at(field).number(0);
    }

    private Tree condition(String type) {
        return condition(object.map(), type);
    }
}
