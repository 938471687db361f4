package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.ApiResource;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.object.Denials;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.Rejections;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells a refusal that stands from one that the revision may yet resolve: a dry run sees none of what hooks and earlier
 * objects are going to do.
 *
 * @param changing the CRDs, hooks and objects that the revision creates or changes
 * @param webhooks whether it has a webhook, whose server it may be replacing
 * @param namespaces those that will exist by the time they are needed
 */
record Prerequisites(List<ReleaseObject> changing, HookPowers hooks, boolean webhooks, Set<String> namespaces) {
    private static final Pattern MISSING_NAMESPACE = Pattern.compile("namespaces \"([^\"]*)\" not found");
    private static final Pattern MISSING = Pattern.compile(
            "not found|does not exist|no PriorityClass|already allocated|failed calling webhook|status unknown for quota");
    private static final Pattern BY_POLICY = Pattern.compile("denied (the )?request");

    static Optional<String> missingNamespace(ApiException refusal) {
        return MISSING_NAMESPACE
                .matcher(refusal.getMessage())
                .results()
                .map(found -> found.group(1))
                .findFirst();
    }

    /** Whether the server refused the object for what it is, wherever and whenever it is sent. */
    static boolean isMalformed(ApiException refusal) {
        String message = refusal.getMessage();
        return (refusal.code() == 422 || refusal.code() == 400 || message.contains("failed to create typed"))
                && !BY_POLICY.matcher(message).find()
                && !MISSING.matcher(message).find();
    }

    boolean mayResolve(ReleaseObject object, ApiException refusal) {
        String message = refusal.getMessage();
        if (Denials.isByRole(refusal) || refusal.code() == 401) {
            return false;
        }
        Optional<String> namespace = missingNamespace(refusal);
        if (namespace.isPresent()) {
            return namespaces.contains(namespace.get())
                    || hooks.mayChange(new ObjectId("v1", "Namespace", "", namespace.get()));
        }
        if (!Rejections.conflictsIn(refusal).isEmpty() || Rejections.isOfImmutableField(refusal)) {
            return hooks.mayChange(object.id()) || (!refusal.isConflict() && changesDefinitionOf(object.id()));
        }
        if (isMalformed(refusal)) {
            return changesDefinitionOf(object.id()) || mayHaveItsDefinitionChangedByAHook(object.id());
        }
        if (refusal.isNotFound() || MISSING.matcher(message).find()) {
            return true;
        }
        // A quota may have room once the pods of a hook, or the objects that are pruned, have gone.
        return (message.contains("exceeded quota") && Kind.runsOnce(object.id()))
                || (webhooks && BY_POLICY.matcher(message).find())
                || changing.stream().anyMatch(other -> !other.id().equals(object.id()) && Kind.isPolicy(other.id()))
                || hooks.mayChange(object.id());
    }

    /** The server would judge such an object by the schema that is being replaced. */
    boolean changesDefinitionOf(ObjectId id) {
        return changing.stream()
                .filter(object -> Kind.DEFINITION.is(object.id()))
                .map(definition -> Tree.of(definition.body(), "spec"))
                .anyMatch(spec -> spec.at("group").string().equals(id.ref().group())
                        && spec.at("names", "kind").string().equals(id.kind()));
    }

    private boolean mayHaveItsDefinitionChangedByAHook(ObjectId id) {
        String plural = hooks.cluster()
                .discovery()
                .find(id.apiVersion(), id.kind())
                .map(ApiResource::plural)
                .orElse("");
        return !Kind.isBuiltIn(id)
                && hooks.mayChange(new ObjectId(
                        "apiextensions.k8s.io/v1",
                        "CustomResourceDefinition",
                        "",
                        plural + "." + id.ref().group()));
    }
}
