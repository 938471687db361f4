package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.chart.Hook;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.chart.RenderedChart;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.store.HookEvents;
import java.util.List;
import java.util.stream.Stream;

/** Finds the images of containers wherever an object lists some, so also in the kinds of operators. */
final class ContainerImages {
    private static final List<String> LISTS = List.of("containers", "initContainers");

    private ContainerImages() {}

    /** They are masked now, since a history is later read without what tells which values were secret. */
    static List<String> of(RenderedChart rendered, Mask mask) {
        Stream<Manifest> hooks = rendered.hooks().stream()
                .filter(hook -> !hook.events().contains(HookEvents.TEST))
                .map(Hook::manifest);
        return Stream.concat(rendered.manifests().stream(), hooks)
                .filter(manifest -> manifest.text().contains("ontainers")
                        && !manifest.kind().equals("CustomResourceDefinition"))
                .flatMap(manifest -> within(Tree.of(mask.conceal(manifest.object()))))
                .map(mask::apply)
                .distinct()
                .toList();
    }

    private static Stream<String> within(Tree node) {
        Stream<String> own = LISTS.stream()
                .flatMap(list -> node.at(list).items().stream())
                .flatMap(container -> container.at("image").nonEmptyString().stream());
        Stream<Tree> children = Stream.concat(
                node.items().stream(), node.map().keySet().stream().map(node::at));
        return Stream.concat(own, children.flatMap(ContainerImages::within));
    }
}
