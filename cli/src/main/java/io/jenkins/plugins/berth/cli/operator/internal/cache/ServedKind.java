package io.jenkins.plugins.berth.cli.operator.internal.cache;

import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;

/**
 * A kind as the API server offers it.
 *
 * @param watchable false for kinds that are questions and not objects, such as TokenReview
 */
public record ServedKind(Kind kind, String plural, boolean namespaced, boolean watchable, boolean hasStatus) {
    public ResourceDefinitionContext context() {
        return new ResourceDefinitionContext.Builder()
                .withGroup(kind.group().isEmpty() ? null : kind.group())
                .withVersion(kind.version())
                .withKind(kind.name())
                .withPlural(plural)
                .withNamespaced(namespaced)
                .build();
    }
}
