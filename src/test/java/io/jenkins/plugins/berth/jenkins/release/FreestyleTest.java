package io.jenkins.plugins.berth.jenkins.release;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.PasswordParameterDefinition;
import hudson.model.Result;
import hudson.model.StringParameterDefinition;
import hudson.tasks.Builder;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.CaptureEnvironmentBuilder;
import org.jvnet.hudson.test.JenkinsRule;

@ExtendWith(SharedJenkins.class)
class FreestyleTest {
    private final TestJenkins j;
    private final Shop shop;
    private final FreeStyleProject job;

    FreestyleTest(TestJenkins j) throws Exception {
        this.j = j;
        shop = new Shop(j);
        job = j.createFreeStyleProject(TestCluster.uniqueName());
        job.setAssignedNode(j.agent());
        job.addProperty(new ParametersDefinitionProperty(
                new StringParameterDefinition("RELEASE", "shop"),
                new StringParameterDefinition("TEXT", "a,b: {c}"),
                new StringParameterDefinition("FIRST", "1"),
                new StringParameterDefinition("BLANK", ""),
                new PasswordParameterDefinition("PASSWORD", "typed-into-a-parameter", "")));
        j.copyToWorkspace(Shop.CHART, job, j.agent(), "shop");
    }

    @Test
    void stepsExpandVariablesAndExportTheirResults() throws Exception {
        RollbackReleaseStep rollback = shop.aim(new RollbackReleaseStep("$BERTH_RELEASE"));
        rollback.setRevision("${FIRST}");
        CaptureEnvironmentBuilder later = new CaptureEnvironmentBuilder();
        job.getBuildersList()
                .addAll(List.of(install("$TEXT"), install("$PASSWORD"), new RollbackReleaseBuilder(rollback), later));

        FreeStyleBuild build = j.buildAndAssertSuccess(job);

        assertThat(shop.settings()).containsEntry("message", "a,b: {c}");
        assertThat(later.getEnvVars())
                .containsEntry("BERTH_RELEASE", "shop")
                .containsEntry("BERTH_NAMESPACE", shop.namespace)
                .containsEntry("BERTH_REVISION", "3")
                .containsEntry("BERTH_STATUS", "deployed")
                .containsEntry("BERTH_ACTION", "rollback")
                .containsEntry("BERTH_CHART_VERSION", "1.2.3");
        assertThat(TestJenkins.everythingSavedOf(build)).doesNotContain("typed-into-a-parameter");
    }

    @Test
    void uninstallsAndThenFailsWithOneLineBecauseNothingIsLeft() throws Exception {
        Builder uninstall = new UninstallReleaseBuilder(shop.aim(new UninstallReleaseStep("shop")));
        job.getBuildersList().addAll(List.of(install("hi"), uninstall, uninstall));

        FreeStyleBuild build = j.buildAndAssertStatus(Result.FAILURE, job);

        assertThat(shop.history()).isEmpty();
        assertThat(JenkinsRule.getLog(build))
                .contains("is uninstalled")
                .containsPattern("ERROR: .*not found")
                .doesNotContain("\tat ");
    }

    @Test
    void anEmptyVariableDoesNotSelectTheDefaultNamespace() throws Exception {
        HelmLikeInstallBuilder install = install("hi");
        install.getStep().setNamespace("$BLANK");
        job.getBuildersList().add(install);

        j.assertLogContains("ERROR: namespace is empty", j.buildAndAssertStatus(Result.FAILURE, job));
    }

    private HelmLikeInstallBuilder install(String message) {
        HelmLikeInstallStep step = shop.aim(new HelmLikeInstallStep("$RELEASE", "shop"));
        step.setValues(Map.of("message", message));
        return new HelmLikeInstallBuilder(step);
    }
}
