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
                .containsOnlyOnce("The shop says")
                .containsPattern("ERROR: .*not found")
                .doesNotContain("\tat ");
    }

    @Test
    void anEmptyVariableDoesNotSelectTheDefaultNamespace() throws Exception {
        HelmLikeInstallBuilder install = install("hi");
        install.getStep().setNamespace("$BLANK");
        job.getBuildersList().add(install);

        j.assertLogContains("ERROR: \"Namespace\" is empty", j.buildAndAssertStatus(Result.FAILURE, job));
    }

    @Test
    void textIsParsedWhenTheBuildRunsAndItsTrapsAreNamed() throws Exception {
        job.getBuildersList()
                .add(shop.typed(Map.of(
                        "values", "# pinned\ntag: 1.30\nword: pa$$word\n---\nmessage: ${TEXT} ${NOWHERE} # not $THIS",
                        "historyMax", "$FIRST")));

        j.buildAndAssertSuccess(job);
        j.buildAndAssertSuccess(job);
        FreeStyleBuild build = j.buildAndAssertSuccess(job);

        assertThat(shop.settings())
                .containsEntry("message", "a,b: {c} ${NOWHERE}")
                .containsEntry("values", "{\"tag\":1.3,\"word\":\"pa$word\"}");
        assertThat(shop.history()).doesNotContain("shop 1 superseded").endsWith("shop 3 deployed");
        assertThat(JenkinsRule.getLog(build).lines().filter(line -> line.startsWith("Warning")))
                .containsExactly(
                        "Warning: \"Values\": line 2: 1.30 is a number, which the chart sees as 1.3; put it in quotes to keep its spelling",
                        "Warning: \"Values\": ${NOWHERE} is not defined, so it stays as it is typed",
                        "Warning: \"Values\": $$ stands for one $; type $$$$ for two");
    }

    @Test
    void aMistakeThatWasSavedFailsTheBuildByItsFieldsLabelAndChangesNothing() throws Exception {
        Map<Map<String, String>, String> mistakes = Map.of(
                Map.of("values", "a:\n\tb: 1"), "ERROR: \"Values\": line 2: ",
                Map.of("secretValues", "database.password: shop-db"),
                        "ERROR: \"Secret values\": line 1 must have the form path=credentials-id",
                Map.of("secretValues", "db.password=nope"),
                        "ERROR: \"Secret values\": db.password: no credentials with the ID \"nope\"",
                Map.of("historyMax", "$TEXT"), "ERROR: \"Revisions to keep\" must be a whole number of 0 or more");
        for (Map.Entry<Map<String, String>, String> mistake : mistakes.entrySet()) {
            job.getBuildersList().replaceBy(List.of(shop.typed(mistake.getKey())));

            j.assertLogContains(mistake.getValue(), j.buildAndAssertStatus(Result.FAILURE, job));
        }
        assertThat(shop.history()).isEmpty();
    }

    private HelmLikeInstallBuilder install(String message) {
        HelmLikeInstallStep step = shop.aim(new HelmLikeInstallStep("$RELEASE", "shop"));
        step.setValues(Map.of("message", message));
        return new HelmLikeInstallBuilder(step);
    }
}
