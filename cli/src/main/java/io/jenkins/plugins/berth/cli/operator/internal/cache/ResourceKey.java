package io.jenkins.plugins.berth.cli.operator.internal.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import java.util.Objects;

/** Names one watched resource. A cluster-scoped one has the empty namespace. */
public record ResourceKey(Kind kind, String namespace, String name) {
    static ResourceKey of(Kind kind, HasMetadata resource) {
        return new ResourceKey(
                kind,
                Objects.requireNonNullElse(resource.getMetadata().getNamespace(), ""),
                resource.getMetadata().getName());
    }

    @Override
    public String toString() {
        return kind.name() + " " + (namespace.isEmpty() ? name : namespace + "/" + name);
    }
}
