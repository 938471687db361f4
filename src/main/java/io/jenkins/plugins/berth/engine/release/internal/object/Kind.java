package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ReleaseId;

/** The kinds that releases treat in a way of their own. */
public enum Kind {
    DEFINITION("apiextensions.k8s.io", "CustomResourceDefinition"),
    JOB("batch", "Job"),
    NAMESPACE("", "Namespace"),
    POD("", "Pod"),
    SECRET("", "Secret");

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

    public static boolean isNamespaceOf(ReleaseId release, ObjectId id) {
        return NAMESPACE.is(id) && id.name().equals(release.namespace());
    }
}
