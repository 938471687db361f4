package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.Timestamps;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** One entry of an object's {@code managedFields}: who set which fields, and when. */
public record FieldManager(Tree entry) {
    public static final String HELM = "helm";
    public static final WriteOptions AS_HELM = WriteOptions.by(HELM).fieldValidation("Strict");

    // The server keeps no more of a writer than the name that it gave.
    private static final Pattern CONTROLLER = Pattern.compile(
            "kube-.*|kubelet|k3s.*|rke2.*|manager|pilot-discovery|before-first-apply|.*(controller|operator|injector).*",
            Pattern.CASE_INSENSITIVE);

    public static List<FieldManager> of(Map<String, Object> live) {
        return Tree.of(live, "metadata", "managedFields").items().stream()
                .map(FieldManager::new)
                .toList();
    }

    public String name() {
        return entry.at("manager").string();
    }

    public Instant time() {
        return Timestamps.read(entry.at("time"));
    }

    public FieldSet fields() {
        return new FieldSet(entry.at("fieldsV1"));
    }

    /** Such as {@code status} or {@code scale}; empty for the object itself. */
    public String subresource() {
        return entry.at("subresource").string();
    }

    public boolean isKubectl() {
        return name().startsWith("kubectl") && !subresource().equals("status");
    }

    /** Helm, or a program built on its SDK, which writes under its own name but marks the object as Helm does. */
    public boolean isHelm() {
        boolean marks = fields().field("metadata")
                .field("annotations")
                .field(Ownership.NAME)
                .exists();
        return subresource().isEmpty() && (name().equals(HELM) || (marks && !isKubectl()));
    }

    /** Helm's, but under a name or an operation that the server does not count as ours. */
    public boolean isEarlierHelm() {
        return isHelm()
                && !(name().equals(HELM) && entry.at("operation").string().equals("Apply"));
    }

    /** Somebody's edit, as opposed to the release's own writes and to what the cluster does by itself. */
    public boolean isEditor() {
        return !isHelm()
                && !subresource().equals("status")
                && (isKubectl() || !CONTROLLER.matcher(name()).matches());
    }
}
