package io.jenkins.plugins.berth.jenkins.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import io.jenkins.plugins.berth.engine.claim.ClaimStatus;
import io.jenkins.plugins.berth.engine.claim.HostClaims;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.htmlunit.WebResponse;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;

/** A pool of its own, and builds that use it. */
final class Rig {
    final String pool = TestCluster.uniqueName();
    private final TestJenkins j;
    private String cluster = "";
    private String namespace = "";

    Rig(TestJenkins j) throws IOException {
        this.j = j;
        j.jenkins.setNumExecutors(8);
    }

    /** From now on, claims are kept in a new namespace. */
    void useCluster(String credentialsId) {
        namespace = TestCluster.shared().newNamespace();
        cluster = ", credentialsId: '" + credentialsId + "', namespace: '" + namespace + "'";
    }

    String namespace() {
        return namespace;
    }

    /** In the script, {@code RIG} stands for the arguments that name three hosts and the pool. */
    WorkflowRun begin(String script) throws Exception {
        String arguments = "inventoryText: 'web[1:3] ansible_connection=local', pool: '" + pool + "'" + cluster;
        return j.begin(j.pipeline(script.replace("RIG", arguments)));
    }

    WorkflowRun holding(String node) throws Exception {
        return j.waitForMessage("Hold?", beginOn(node));
    }

    WorkflowRun waiting(String node) throws Exception {
        return j.waitForMessage("Waiting for a host", beginOn(node));
    }

    List<ClaimStatus> claims() {
        if (namespace.isEmpty()) {
            return ControllerClaims.get().claims().status().stream()
                    .filter(claim -> claim.pool().equals(pool))
                    .toList();
        }
        return new ClusterPool(TestCluster.shared().connection(), namespace).ask(HostClaims::status);
    }

    HostPoolsPage.Pool shown() {
        return ExtensionList.lookupSingleton(HostPoolsPage.class).getPools().stream()
                .filter(shown -> shown.name().equals(pool) && shown.place().contains(namespace))
                .findFirst()
                .orElseThrow();
    }

    void release(int index) throws IOException {
        Map<String, String> form = Map.of("claim", claims().get(index).id(), "place", shown().place());
        WebResponse answer = j.post(j.browser(), "berth-hosts/release", form);
        assertThat(answer.getStatusCode()).isEqualTo(200);
        assertThat(answer.getContentAsString()).doesNotContain("may not have been released");
    }

    void finish(WorkflowRun build) throws Exception {
        j.approve(build);
        j.assertBuildStatusSuccess(j.waitForCompletion(build));
    }

    private WorkflowRun beginOn(String node) throws Exception {
        return begin("node('" + node
                + "') { claimAnsibleHost(RIG, hosts: 'web1') { echo \"in $ANSIBLE_INVENTORY\"; input 'Hold?' } }");
    }
}
