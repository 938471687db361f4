package io.jenkins.plugins.berth.jenkins.release;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.model.Result;
import hudson.model.Run;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.util.Map;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;

/** The same failures through a Pipeline and a freestyle build, on an agent. */
@ExtendWith(SharedJenkins.class)
class RemediesTest {

    private final TestJenkins j;
    private final Shop shop;

    RemediesTest(TestJenkins j) throws IOException {
        this.j = j;
        shop = new Shop(j);
    }

    @Test
    void aMissingNamespace() throws Exception {
        assertWorded("namespace", TestCluster.uniqueName(), "createNamespace: true", "\"Create the namespace\"");
    }

    @Test
    void anObjectOfSomebodyElse() throws Exception {
        shop.cluster.client().resource(settings("mine")).create();

        assertWorded("description", "adopt", "takeOwnership: true", "\"Adopt existing objects\"");
    }

    @Test
    void aFieldOfAnotherManager() throws Exception {
        j.buildAndAssertSuccess(shop.onBuiltInNode("helmLikeInstall(shop)"));
        shop.cluster
                .client()
                .resource(settings("edited"))
                .fieldManager("editor")
                .forceConflicts()
                .serverSideApply();

        assertWorded("set", "message=new", "forceConflicts: true", "\"Take fields over from other managers\"");
    }

    @Test
    void aCommaInAnAssignment() throws Exception {
        assertWorded("setString", "message=a,b", "setString: the key after", "\"Set as text\": the key after");
    }

    @Test
    void anAddressBesideANamedCluster() throws Exception {
        FreeStyleProject freestyle = j.createFreeStyleProject(TestCluster.uniqueName());
        freestyle.setAssignedNode(j.agent());
        freestyle.getBuildersList().add(shop.typed(Map.of("kubeCluster", "any", "serverUrl", shop.cluster.server())));

        assertFailsWith(
                j.buildAndAssertStatus(Result.FAILURE, freestyle),
                "give either \"Named cluster\", or \"Server address\" and \"Certificate authority\"",
                "serverUrl");
    }

    @Test
    void noCredentialsOnTheController() throws Exception {
        Map<Map<String, String>, String> remedies = Map.of(
                Map.of("credentialsId", ""),
                        "give \"Cluster credentials\" or \"Named cluster\", or run this step on an agent",
                Map.of("credentialsId", "", "serverUrl", shop.cluster.server()), "give \"Cluster credentials\" too");
        for (var remedy : remedies.entrySet()) {
            FreeStyleProject freestyle = j.createFreeStyleProject(TestCluster.uniqueName());
            freestyle.setAssignedNode(j.jenkins);
            freestyle.getBuildersList().add(shop.typed(remedy.getKey()));

            assertFailsWith(j.buildAndAssertStatus(Result.FAILURE, freestyle), remedy.getValue(), "credentialsId");
        }
    }

    private ConfigMap settings(String message) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(shop.namespace)
                .withName("shop")
                .endMetadata()
                .addToData("message", message)
                .build();
    }

    private void assertWorded(String argument, String value, String inPipeline, String inForm) throws Exception {
        WorkflowJob pipeline = shop.onAgent("helmLikeInstall(shop + [" + argument + ": '" + value + "'])");
        FreeStyleProject freestyle = j.createFreeStyleProject(TestCluster.uniqueName());
        freestyle.setAssignedNode(j.agent());
        freestyle.getBuildersList().add(shop.typed(Map.of(argument, value)));
        j.copyToWorkspace(Shop.CHART, freestyle, j.agent(), "shop");

        assertFailsWith(j.buildAndAssertStatus(Result.FAILURE, pipeline), inPipeline, inForm);
        assertFailsWith(j.buildAndAssertStatus(Result.FAILURE, freestyle), inForm, inPipeline);
    }

    /** What is saved includes the failure's page. */
    private static void assertFailsWith(Run<?, ?> build, String own, String other) throws IOException {
        assertThat(JenkinsRule.getLog(build))
                .contains(own)
                .doesNotContain(other)
                .doesNotContainPattern("\\s--[a-z]");
        assertThat(TestJenkins.everythingSavedOf(build)).doesNotContainPattern("\\s--[a-z]");
    }
}
