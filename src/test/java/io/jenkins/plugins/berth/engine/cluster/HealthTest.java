package io.jenkins.plugins.berth.engine.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HealthTest {
    @ParameterizedTest(name = "{0} {1} {2} is {3}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            apps/v1 Deployment | replicas: 2 | observedGeneration: 2, replicas: 2, updatedReplicas: 2, availableReplicas: 2 | READY |
            apps/v1 Deployment | replicas: 0 | observedGeneration: 2 | READY |
            apps/v1 Deployment | replicas: 1 | observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas: 1 | PENDING | not yet seen
            apps/v1 Deployment | replicas: 1 | observedGeneration: 2, replicas: 1, updatedReplicas: 1 | PENDING | 0 of 1 replicas available
            apps/v1 Deployment | replicas: 1 | observedGeneration: 2, replicas: 2, updatedReplicas: 1, availableReplicas: 1 | PENDING | 1 old replica
            apps/v1 Deployment | paused: true | observedGeneration: 2 | READY | paused
            apps/v1 Deployment | replicas: 1 | observedGeneration: 2, conditions: [{type: Progressing, reason: ProgressDeadlineExceeded}] | FAILED | ProgressDeadlineExceeded
            apps/v1 Deployment | replicas: 1 | observedGeneration: 2, conditions: [{type: ReplicaFailure, status: "True", message: quota}] | PENDING | quota
            apps/v1 StatefulSet | replicas: 3 | observedGeneration: 2, replicas: 3, updatedReplicas: 2, readyReplicas: 3 | PENDING | 2 of 3 replicas updated
            apps/v1 StatefulSet | replicas: 3, updateStrategy: {rollingUpdate: {partition: 1}} | observedGeneration: 2, replicas: 3, updatedReplicas: 2, readyReplicas: 3 | READY |
            apps/v1 StatefulSet | updateStrategy: {type: OnDelete} | observedGeneration: 2 | READY |
            apps/v1 DaemonSet | a: b | observedGeneration: 2, desiredNumberScheduled: 2, updatedNumberScheduled: 2, numberAvailable: 1 | PENDING | 1 of 2 pods available
            apps/v1 ReplicaSet | replicas: 1 | observedGeneration: 2, availableReplicas: 1 | READY |
            batch/v1 Job | completions: 3 | succeeded: 1 | PENDING | 1 of 3 pods succeeded
            batch/v1 Job | a: b | conditions: [{type: Complete, status: "True"}] | READY |
            batch/v1 Job | a: b | conditions: [{type: Failed, status: "True", reason: DeadlineExceeded}] | FAILED | DeadlineExceeded
            v1 Pod | a: b | phase: Running, conditions: [{type: Ready, status: "False"}] | PENDING | not ready
            v1 Pod | a: b | phase: Failed, reason: Evicted | FAILED | Evicted
            v1 PersistentVolumeClaim | a: b | phase: Pending | PENDING | not bound
            v1 Service | type: LoadBalancer | loadBalancer: {} | READY |
            policy/v1 PodDisruptionBudget | a: b | observedGeneration: 1 | PENDING | not yet seen
            apiextensions.k8s.io/v1 CustomResourceDefinition | a: b | conditions: [{type: NamesAccepted, status: "False", message: taken}] | FAILED | taken
            example.com/v1 Deployment | replicas: 1 | a: b | READY |
            example.com/v1 Widget | a: b | conditions: [{type: Ready, status: "False", message: warming up}] | PENDING | warming up
            example.com/v1 Widget | a: b | observedGeneration: 1, conditions: [{type: Ready, status: "True"}] | PENDING | not yet seen
            example.com/v1 Widget | a: b | conditions: [{type: Stalled, status: "True", reason: BadSpec}] | FAILED | BadSpec
            """)
    void anObjectIsJudgedByTheStatusOfItsCurrentGeneration(
            String type, String spec, String status, Health.State state, String detail) {
        String yaml = "{apiVersion: " + type.replace(" ", ", kind: ") + ", metadata: {generation: 2}, spec: {" + spec
                + "}, status: {" + status + "}}";

        Health health = Health.of(Yaml.readMap(yaml, "object"));

        assertThat(health.state()).isEqualTo(state);
        assertThat(health.detail()).contains(Objects.requireNonNullElse(detail, ""));
    }
}
