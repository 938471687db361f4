package io.jenkins.plugins.berth.jenkins.release;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.ParametersDefinitionProperty;
import hudson.model.StringParameterDefinition;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import io.jenkins.plugins.berth.jenkins.cluster.NamedCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedJenkins.class)
class ExamplesTest {
    private final TestJenkins j;
    private final Shop shop;

    ExamplesTest(TestJenkins j) throws IOException {
        this.j = j;
        shop = new Shop(j);
    }

    @Test
    void deploy() throws Exception {
        j.buildAndAssertSuccess(example("deploy", "prod"));

        assertThat(shop.settings())
                .containsEntry("message", "from prod.yaml")
                .containsEntry("values", "{\"image\":{\"tag\":\"build-1\"}}");
    }

    @Test
    void planApproveDeployAsksOnlyWhenSomethingWouldChange() throws Exception {
        WorkflowJob job = example("approve", "prod");
        WorkflowRun build = j.begin(job);
        j.waitForMessage("Deploy revision 1 (1 added, 0 changed, 0 removed)?", build);
        j.assertLogContains("from prod.yaml", build);
        assertThat(shop.history()).isEmpty();

        j.approve(build);

        j.assertBuildStatusSuccess(j.waitForCompletion(build));
        j.buildAndAssertSuccess(job);
        assertThat(shop.history()).containsExactly("shop 1 deployed");
    }

    @Test
    void aPreviewPerBranchOfWhichFiveAreKept() throws Exception {
        j.buildAndAssertSuccess(
                shop.onBuiltInNode(
                        """
                helmLikeInstall(shop)
                for (n in [1, 2, 3, 4, 5]) { helmLikeInstall(shop + [name: "old-$n", labels: [preview: 'shop']]) }
                """));
        WorkflowJob job = example("preview", "staging");
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("BRANCH_NAME", "Fix/Login_")));

        WorkflowRun build = j.buildAndAssertSuccess(job);

        assertThat(build.getDescription()).isEqualTo("shop-fix-login, revision 1");
        assertThat(shop.history())
                .hasSize(6)
                .contains("shop 1 deployed", "shop-fix-login 1 deployed")
                .doesNotContain("old-1 1 deployed");
    }

    private WorkflowJob example(String name, String clusterName) throws Exception {
        NamedCluster cluster = new NamedCluster(clusterName);
        cluster.setCredentialsId(shop.credentialsId);
        cluster.setNamespace(shop.namespace);
        BerthConfiguration.get().setClusters(List.of(cluster));
        WorkflowJob job = j.pipeline(Files.readString(Path.of("examples/pipelines", name + ".Jenkinsfile")));
        j.copyToWorkspace(Shop.CHART, job, j.jenkins, "charts/shop");
        return job;
    }
}
