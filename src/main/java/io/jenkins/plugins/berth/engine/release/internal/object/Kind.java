package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The kinds that releases treat in a way of their own. */
public enum Kind {
    CLAIM("", "PersistentVolumeClaim"),
    DEFINITION("apiextensions.k8s.io", "CustomResourceDefinition"),
    JOB("batch", "Job"),
    NAMESPACE("", "Namespace"),
    POD("", "Pod"),
    SECRET("", "Secret"),
    STATEFUL_SET("apps", "StatefulSet"),
    VOLUME("", "PersistentVolume");

    private static final Pattern POLICIES =
            Pattern.compile("ResourceQuota|LimitRange|Namespace|(Validating|Mutating)\\w+|\\w*Polic(y|yException)");

    private final String group;
    private final String kind;

    Kind(String group, String kind) {
        this.group = group;
        this.kind = kind;
    }

    public boolean is(ObjectId id) {
        return id.kind().equals(kind) && id.ref().group().equals(group);
    }

    public static boolean runsOnce(ObjectId id) {
        return JOB.is(id) || POD.is(id);
    }

    /** Whether the server may admit or refuse other objects by it. */
    public static boolean isPolicy(ObjectId id) {
        return POLICIES.matcher(id.kind()).matches() && !id.kind().equals("NetworkPolicy");
    }

    /** Whether the server may treat other objects differently once it has changed. */
    public static boolean setsRules(ObjectId id) {
        return isPolicy(id) || DEFINITION.is(id);
    }

    public static boolean isNamespaceOf(ReleaseId release, ObjectId id) {
        return NAMESPACE.is(id) && id.name().equals(release.namespace());
    }

    /** As opposed to a custom resource. Some custom kinds are in Kubernetes' own domain. */
    public static boolean isBuiltIn(ObjectId id) {
        String group = id.ref().group();
        return !group.contains(".")
                || (group.endsWith(".k8s.io") && !group.matches("(gateway|snapshot|groupsnapshot|autoscaling)\\..*"));
    }

    /** Consecutive objects of one kind, in their order. */
    public static <T> List<List<T>> runs(List<T> items, Function<T, ObjectId> id) {
        List<List<T>> runs = new ArrayList<>();
        String kind = null;
        for (T item : items) {
            if (!id.apply(item).kind().equals(kind)) {
                kind = id.apply(item).kind();
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(item);
        }
        return runs;
    }
}
