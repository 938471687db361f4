package io.jenkins.plugins.berth.jenkins.release;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Run;
import hudson.tasks.Builder;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.kohsuke.stapler.StaplerRequest2;

/** A release of the test chart in a namespace of its own: the jobs that deploy it, and what the cluster says of it. */
final class Shop {
    static final Path CHART = Path.of("src/test/resources/io/jenkins/plugins/berth/jenkins/release/shop");

    final TestCluster cluster = TestCluster.shared();
    final String namespace = cluster.newNamespace();
    final String credentialsId;
    private final TestJenkins j;

    Shop(TestJenkins j) throws IOException {
        this.j = j;
        credentialsId = j.clusterCredentials();
    }

    /** The steps may use the maps {@code target}, {@code release} and {@code shop}, each of which adds to the last. */
    WorkflowJob onAgent(String steps) throws Exception {
        WorkflowJob job = j.pipeline(preamble() + "node('" + TestJenkins.AGENT + "') {\n" + steps + "\n}");
        j.copyToWorkspace(CHART, job, j.agent(), "shop");
        return job;
    }

    WorkflowJob onBuiltInNode(String steps) throws Exception {
        WorkflowJob job = j.pipeline(preamble() + "node('built-in') {\n" + steps + "\n}");
        j.copyToWorkspace(CHART, job, j.jenkins, "shop");
        return job;
    }

    String preamble() {
        return "def target = [namespace: '" + namespace + "', credentialsId: '" + credentialsId + "']\n"
                + "def release = target + [name: 'shop']\n"
                + "def shop = release + [chart: 'shop']\n";
    }

    <S extends ClusterStep> S aim(S step) {
        step.setNamespace(namespace);
        step.setCredentialsId(credentialsId);
        return step;
    }

    /** The build step that saving a job's form with these further fields makes. */
    Builder typed(Map<String, String> fields) throws Exception {
        JSONObject form = JSONObject.fromObject(
                Map.of("name", "shop", "chart", "shop", "namespace", namespace, "credentialsId", credentialsId));
        form.putAll(fields);
        return new HelmLikeInstallBuilder((HelmLikeInstallStep)
                j.jenkins.getDescriptorOrDie(HelmLikeInstallStep.class).newInstance((StaplerRequest2) null, form));
    }

    /** The data of the chart's ConfigMap; empty if there is none. */
    Map<String, String> settings() {
        ConfigMap map = cluster.client()
                .configMaps()
                .inNamespace(namespace)
                .withName("shop")
                .get();
        return map == null ? Map.of() : map.getData();
    }

    /** Such as {@code shop 1 superseded}, read from Helm's Secrets. */
    List<String> history() {
        return cluster.client().secrets().inNamespace(namespace).withLabel("owner", "helm").list().getItems().stream()
                .map(secret -> secret.getMetadata().getLabels())
                .map(labels -> labels.get("name") + " " + labels.get("version") + " " + labels.get("status"))
                .sorted()
                .toList();
    }

    /** Waits until the first hook has succeeded and the second is running; returns the UID of the first. */
    String awaitGate() {
        Eventually.holds("the gate hook", () -> pod("gate").get() != null);
        return migrationUid();
    }

    String migrationUid() {
        return pod("migrate").get().getMetadata().getUid();
    }

    /** Lets the second hook finish, also if it is made again, until the build has ended. */
    void keepGateOpenFor(Run<?, ?> build) {
        Eventually.holds("the end of " + build, () -> {
            try {
                pod("gate")
                        .patch(
                                PatchContext.of(PatchType.JSON_MERGE),
                                "{\"metadata\":{\"annotations\":{\"" + TestCluster.SIMULATE + "run-time\":null}}}");
            } catch (KubernetesClientException e) {
                assertThat(e.getCode()).isEqualTo(404);
            }
            return !build.isLogUpdated();
        });
    }

    private PodResource pod(String name) {
        return cluster.client().pods().inNamespace(namespace).withName(name);
    }
}
