package io.jenkins.plugins.berth.engine.cluster;

import static io.jenkins.plugins.berth.engine.cluster.Samples.ADMIN;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Objects of one name, whose pods do what the simulated node is asked for. */
record SimulatedWorkloads(String namespace, String name) {
    static ObjectRef apply(Map<String, Object> object) {
        return ObjectRef.of(ADMIN.apply(object));
    }

    Map<String, Object> workload(String kind, Map<String, String> simulated) {
        String strategy = kind.equals("Deployment") ? ", strategy: {rollingUpdate: {maxUnavailable: 1}}" : "";
        String spec = "spec: {selector: {matchLabels: {app: " + name + "}}, template: " + template("Always", simulated);
        return Samples.object("apps/v1", kind, namespace, name, spec + strategy + "}");
    }

    Map<String, Object> job(Map<String, String> simulated) {
        return job("Never", 0, simulated);
    }

    Map<String, Object> job(String restartPolicy, int backoffLimit, Map<String, String> simulated) {
        String spec =
                "spec: {backoffLimit: " + backoffLimit + ", template: " + template(restartPolicy, simulated) + "}";
        return Samples.object("batch/v1", "Job", namespace, name, spec);
    }

    Map<String, Object> pod(Map<String, String> simulated) {
        return pod("Never", simulated);
    }

    Map<String, Object> pod(String restartPolicy, Map<String, String> simulated) {
        return Samples.object("v1", "Pod", namespace, name, template(restartPolicy, simulated));
    }

    private String template(String restartPolicy, Map<String, String> simulated) {
        Map<String, String> annotations = new HashMap<>();
        simulated.forEach((key, value) -> annotations.put(TestCluster.SIMULATE + key, value));
        return Json.write(Map.of(
                "metadata", Map.of("labels", Map.of("app", name), "annotations", annotations),
                "spec",
                        Map.of(
                                "restartPolicy",
                                restartPolicy,
                                "containers",
                                List.of(Map.of("name", "app", "image", "example/app:1")))));
    }
}
