package io.jenkins.plugins.berth.cli.sandbox.node;

import io.fabric8.kubernetes.api.model.ConfigMapKeySelector;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.SecretKeySelector;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks up the Secrets and ConfigMaps that a pod needs, and words what is missing as a kubelet does. */
record References(KubernetesClient client, Pod pod) {
    private static final String SECRET = "Secret";
    private static final String CONFIG_MAP = "ConfigMap";

    private record Reference(String kind, String name, @Nullable String key, @Nullable Boolean optional) {}

    Optional<String> missingForEnvironment(Container container) {
        List<Reference> needed = new ArrayList<>();
        for (EnvFromSource source : container.getEnvFrom()) {
            Optional.ofNullable(source.getSecretRef())
                    .ifPresent(ref -> needed.add(new Reference(SECRET, ref.getName(), null, ref.getOptional())));
            Optional.ofNullable(source.getConfigMapRef())
                    .ifPresent(ref -> needed.add(new Reference(CONFIG_MAP, ref.getName(), null, ref.getOptional())));
        }
        for (EnvVar variable : container.getEnv()) {
            if (variable.getValueFrom() != null) {
                SecretKeySelector secret = variable.getValueFrom().getSecretKeyRef();
                ConfigMapKeySelector map = variable.getValueFrom().getConfigMapKeyRef();
                if (secret != null) {
                    needed.add(new Reference(SECRET, secret.getName(), secret.getKey(), secret.getOptional()));
                } else if (map != null) {
                    needed.add(new Reference(CONFIG_MAP, map.getName(), map.getKey(), map.getOptional()));
                }
            }
        }
        return needed.stream().map(this::problem).flatMap(Optional::stream).findFirst();
    }

    Optional<String> missingForVolumes() {
        return pod.getSpec().getVolumes().stream()
                .flatMap(volume -> source(volume)
                        .flatMap(this::problem)
                        .map(problem -> "MountVolume.SetUp failed for volume \"" + volume.getName() + "\" : " + problem)
                        .stream())
                .findFirst();
    }

    private static Optional<Reference> source(Volume volume) {
        return Optional.ofNullable(volume.getSecret())
                .map(secret -> new Reference(SECRET, secret.getSecretName(), null, secret.getOptional()))
                .or(() -> Optional.ofNullable(volume.getConfigMap())
                        .map(map -> new Reference(CONFIG_MAP, map.getName(), null, map.getOptional())));
    }

    private Optional<String> problem(Reference reference) {
        if (Boolean.TRUE.equals(reference.optional())) {
            return Optional.empty();
        }
        Optional<Map<String, String>> data = data(reference);
        if (data.isEmpty()) {
            return Optional.of(reference.kind().toLowerCase(Locale.ROOT) + " \"" + reference.name() + "\" not found");
        }
        return Optional.ofNullable(reference.key())
                .filter(key -> !data.get().containsKey(key))
                .map(key -> "couldn't find key " + key + " in " + reference.kind() + " " + namespace() + "/"
                        + reference.name());
    }

    private Optional<Map<String, String>> data(Reference reference) {
        if (reference.kind().equals(SECRET)) {
            return Optional.ofNullable(client.secrets()
                            .inNamespace(namespace())
                            .withName(reference.name())
                            .get())
                    .map(secret -> secret.getData());
        }
        return Optional.ofNullable(client.configMaps()
                        .inNamespace(namespace())
                        .withName(reference.name())
                        .get())
                .map(map -> map.getData());
    }

    private String namespace() {
        return pod.getMetadata().getNamespace();
    }
}
