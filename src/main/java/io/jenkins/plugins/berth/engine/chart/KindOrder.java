package io.jenkins.plugins.berth.engine.chart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The orders in which Helm creates and deletes kinds. Kinds that it does not know come last, alphabetically. */
public enum KindOrder implements Comparator<String> {
    INSTALL(
            """
            PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget
            ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim
            CustomResourceDefinition ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList
            Role RoleList RoleBinding RoleBindingList Service DaemonSet Pod ReplicationController ReplicaSet Deployment
            HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService
            MutatingWebhookConfiguration ValidatingWebhookConfiguration"""),
    UNINSTALL(
            """
            ValidatingWebhookConfiguration MutatingWebhookConfiguration APIService Ingress IngressClass Service CronJob
            Job StatefulSet HorizontalPodAutoscaler Deployment ReplicaSet ReplicationController Pod DaemonSet
            RoleBindingList RoleBinding RoleList Role ClusterRoleBindingList ClusterRoleBinding ClusterRoleList
            ClusterRole CustomResourceDefinition PersistentVolumeClaim PersistentVolume StorageClass ConfigMap
            SecretList Secret ServiceAccount PodDisruptionBudget PodSecurityPolicy LimitRange ResourceQuota
            NetworkPolicy Namespace PriorityClass""");

    @SuppressWarnings("ImmutableEnumChecker") // Map.copyOf
    private final Map<String, Integer> ranks;

    KindOrder(String kinds) {
        Map<String, Integer> positions = new HashMap<>();
        for (String kind : kinds.replace('\n', ' ').split(" ", -1)) {
            positions.put(kind, positions.size());
        }
        ranks = Map.copyOf(positions);
    }

    @Override
    public int compare(String kind, String other) {
        int byRank = Integer.compare(ranks.getOrDefault(kind, ranks.size()), ranks.getOrDefault(other, ranks.size()));
        return byRank != 0 ? byRank : kind.compareTo(other);
    }

    /** The manifests in this order. Those of one kind keep theirs. */
    List<Manifest> sort(List<Manifest> manifests) {
        List<Manifest> sorted = new ArrayList<>(manifests);
        sorted.sort(Comparator.comparing(Manifest::kind, this));
        return List.copyOf(sorted);
    }
}
