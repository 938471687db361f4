package io.jenkins.plugins.berth.engine.set.internal.run;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.set.SetMember;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Spec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The CustomResourceDefinitions and namespaces that members bring, for the plans of the members that need them. */
final class ComingKinds {
    static final String DEFINITION = "CustomResourceDefinition";

    private final Members members;
    private final Map<Member, List<Map<String, Object>>> brought = new HashMap<>();

    ComingKinds(Members members) {
        this.members = members;
    }

    void addThoseOf(Member member) {
        ReleasePlan plan = member.plan;
        boolean brings = member.begun
                || (plan != null
                        && plan.diff().objects().stream()
                                .anyMatch(change -> change.object().kind().equals(DEFINITION)));
        if (brings) {
            brought.put(
                    member,
                    objects(member).stream()
                            .filter(object -> DEFINITION.equals(object.get("kind")))
                            .toList());
        }
    }

    /** @param failed whether the member's plan failed without them */
    List<Map<String, Object>> before(Member member, boolean failed) {
        List<Map<String, Object>> definitions = new ArrayList<>();
        for (Member need : brought.isEmpty() ? Set.<Member>of() : member.ancestors()) {
            if (need.release.kubeContext().equals(member.release.kubeContext())) {
                definitions.addAll(brought.getOrDefault(need, List.of()));
            }
        }
        if (failed) {
            member.ancestors().stream()
                    .filter(need -> need.release.kubeContext().equals(member.release.kubeContext()))
                    .flatMap(ComingKinds::namespacesMadeBy)
                    .distinct()
                    .forEach(name -> definitions.add(
                            Map.of("apiVersion", "v1", "kind", "Namespace", "metadata", Map.of("name", name))));
        }
        Spec keys = member.release.options();
        if (failed && (keys.flag("disableValidationOnInstall", false) || keys.flag("disableValidation", false))) {
            // Its author vouches for kinds that no chart shows, such as those that an operator registers.
            objects(member).stream()
                    .map(Tree::new)
                    .filter(object -> isUnknown(object, member))
                    .forEach(object -> definitions.add(assumed(object)));
        }
        return definitions;
    }

    private static Stream<String> namespacesMadeBy(Member member) {
        ReleasePlan plan = member.plan;
        Stream<String> own =
                member.change == SetMember.Change.INSTALL ? Stream.of(member.id.namespace()) : Stream.empty();
        return plan == null
                ? own
                : Stream.concat(
                        own,
                        plan.diff().objects().stream()
                                .filter(change -> change.type() == ObjectChange.Type.ADDED
                                        && change.object().kind().equals("Namespace"))
                                .map(change -> change.object().name()));
    }

    private boolean isUnknown(Tree object, Member member) {
        String apiVersion = object.at("apiVersion").string();
        return apiVersion.contains("/")
                && members.clusterOf(member)
                        .discovery()
                        .find(apiVersion, object.at("kind").string())
                        .isEmpty();
    }

    private static Map<String, Object> assumed(Tree object) {
        String[] apiVersion = object.at("apiVersion").string().split("/", 2);
        String kind = object.at("kind").string();
        String plural = kind.toLowerCase(Locale.ROOT) + "s";
        return Map.of(
                "apiVersion",
                "apiextensions.k8s.io/v1",
                "kind",
                DEFINITION,
                "metadata",
                Map.of("name", plural + "." + apiVersion[0]),
                "spec",
                Map.of(
                        "group",
                        apiVersion[0],
                        "scope",
                        "Namespaced",
                        "names",
                        Map.of("kind", kind, "plural", plural),
                        "versions",
                        List.of(Map.of("name", apiVersion[1], "served", true))));
    }

    private static List<Map<String, Object>> objects(Member member) {
        List<Manifest> manifests = new ArrayList<>(
                member.source().chart().crds(member.source().values().values()));
        try {
            manifests.addAll(SetRendering.render(member, Events.NONE).manifests());
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            // A chart that renders only with a cluster still tells what it has in crds/.
        }
        return manifests.stream().map(Manifest::object).toList();
    }
}
