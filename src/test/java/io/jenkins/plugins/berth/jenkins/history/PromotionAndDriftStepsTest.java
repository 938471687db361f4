package io.jenkins.plugins.berth.jenkins.history;

import static io.jenkins.plugins.berth.jenkins.history.Visitor.texts;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Descriptor;
import hudson.model.FreeStyleProject;
import hudson.model.Result;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import io.jenkins.plugins.berth.jenkins.cluster.NamedCluster;
import io.jenkins.plugins.berth.jenkins.release.CheckDriftBuilder;
import io.jenkins.plugins.berth.jenkins.release.CheckDriftStep;
import io.jenkins.plugins.berth.jenkins.release.HelmLikeInstallStep;
import io.jenkins.plugins.berth.jenkins.release.PromoteReleaseBuilder;
import io.jenkins.plugins.berth.jenkins.release.PromoteReleaseStep;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import net.sf.json.JSONObject;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableParameter;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;
import org.kohsuke.stapler.StaplerRequest2;

@ExtendWith(SharedJenkins.class)
class PromotionAndDriftStepsTest {
    private final TestJenkins j;
    private final Storefront shop;
    private final Visitor visitor;

    PromotionAndDriftStepsTest(TestJenkins j) throws Exception {
        this.j = j;
        shop = new Storefront(j);
        visitor = new Visitor(j);
    }

    @Test
    void aPromotionIsPlannedAppliedAndRecordedAndItsSecretStaysSecret() throws Exception {
        Storefront production = new Storefront(j);
        NamedCluster staging = new NamedCluster("staging");
        staging.setCredentialsId(shop.credentialsId);
        staging.setNamespace(shop.namespace);
        BerthConfiguration.get().setClusters(List.of(staging));
        shop.run(
                Result.SUCCESS,
                "helmLikeInstall(shop + [values: [tag: '7'], secretValues: [greeting: '" + j.secretText("open-sesame")
                        + "'], wait: true])");
        j.copyToWorkspace(shop.chart(), production.job, j.agent(), "shop");

        WorkflowRun build = production.run(
                Result.SUCCESS,
                """
                node('remote') {
                  def promotion = shop + [from: [kubeCluster: 'staging'], carry: ['tag', 'greeting'], values: [replicas: 1], environment: 'live']
                  for (def bad in [[soak: '1h'], [chart: '']]) {
                    try { promoteRelease(promotion + bad) } catch (e) { echo "refused: ${e.message}" }
                  }
                  promoteRelease(promotion + [plan: planPromotion(promotion)])
                }
                """);

        assertThat(JenkinsRule.getLog(build))
                .contains("must soak for 1h", "give the same chart with chart", "data.greeting: ****");
        assertThat(production.settings()).containsEntry("greeting", "open-sesame");
        assertThat(TestJenkins.everythingSavedOf(build)).doesNotContain("sesame");
        assertThat(production.revision(1).timeline().environment()).isEqualTo("live");
        assertThat(production.release().entries())
                .extracting(Entry::outcome)
                .containsExactly(Entry.Outcome.SUCCEEDED, Entry.Outcome.REFUSED, Entry.Outcome.REFUSED);
        assertThat(texts(visitor.open(production.revision(1).address()), "#berth-facts > div"))
                .contains("Images shop:7", "Promoted from " + shop.namespace + "/shop revision 1 in staging");
    }

    @Test
    void aFreestyleJobPromotesAndRunsTheChartsTests() throws Exception {
        Files.writeString(
                shop.chart().resolve("templates/test.yaml"),
                """
                apiVersion: v1
                kind: Pod
                metadata:
                  name: {{ .Release.Name }}-test
                  annotations: {helm.sh/hook: test, sandbox.berth.jenkins.io/exit-code: {{ quote .Values.exitCode }} }
                spec: {restartPolicy: Never, containers: [{name: test, image: shop}]}
                """);
        shop.run(Result.SUCCESS, "helmLikeInstall(shop + [values: [greeting: 'Tested'], wait: true])");
        Storefront production = new Storefront(j);
        FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
        job.setAssignedNode(j.agent());
        j.copyToWorkspace(shop.chart(), job, j.agent(), "shop");
        JSONObject form = JSONObject.fromObject(Map.of(
                "name",
                "shop",
                "chart",
                "shop",
                "from",
                "namespace=" + shop.namespace,
                "carry",
                "greeting",
                "namespace",
                production.namespace,
                "credentialsId",
                production.credentialsId,
                "test",
                true,
                "set",
                "exitCode=${BUILD_NUMBER}"));
        Descriptor<?> promote = j.jenkins.getDescriptorOrDie(PromoteReleaseStep.class);

        job.getBuildersList()
                .add(new PromoteReleaseBuilder((PromoteReleaseStep) promote.newInstance((StaplerRequest2) null, form)));
        j.assertLogContains("shop-test", j.buildAndAssertStatus(Result.FAILURE, job));
        form.put("set", "exitCode=0");
        job.getBuildersList().replace(new PromoteReleaseBuilder((PromoteReleaseStep)
                promote.newInstance((StaplerRequest2) null, form)));
        j.buildAndAssertSuccess(j.configRoundtrip(job));

        assertThat(production.settings()).containsEntry("greeting", "Tested");
        assertThat(Histories.of(job).releases().get(0).entries())
                .extracting(Entry::outcome)
                .containsExactly(Entry.Outcome.SUCCEEDED, Entry.Outcome.FAILED);
    }

    @Test
    void aPromotionTakesEveryArgumentOfADeploy() {
        assertThat(DescribableModel.of(PromoteReleaseStep.class).getParameters())
                .extracting(DescribableParameter::getName)
                .containsAll(DescribableModel.of(HelmLikeInstallStep.class).getParameters().stream()
                        .map(DescribableParameter::getName)
                        .toList());
    }

    @Test
    void driftMakesTheCheckingBuildUnstableAndShowsOnTheDeployingJobsBoard() throws Exception {
        shop.deploy("[:]");
        shop.helm("install", "other", shop.chart());
        Storefront checker = new Storefront(j, j.pipeline(""), shop.namespace);
        String check =
                "shop.remove('chart'); %s; echo 'found ' + checkDrift(shop).releases.collect { it.name + '=' + it.drifted }";
        j.assertLogContains(
                "found [other=false, shop=false]", checker.run(Result.SUCCESS, check.formatted("shop.remove('name')")));
        shop.editGreeting("Edited");

        WorkflowRun build = checker.run(Result.UNSTABLE, check.formatted(""));

        assertThat(JenkinsRule.getLog(build)).contains("found [shop=true]", "+ data.greeting: Edited");
        HtmlPage drift = visitor.open(shop.job.getUrl() + "helm-releases/")
                .getAnchorByText("Drifted")
                .click();
        assertThat(texts(drift, ".berth-line--added")).containsExactly("Edited");
        assertThat(texts(visitor.open("helm-releases/?q=" + shop.namespace), "#berth-board tbody th"))
                .containsExactly("shop", "other");

        shop.run(Result.SUCCESS, "helmLikeInstall(shop + [forceConflicts: true])");
        assertThat(shop.revision(2).timeline().drift())
                .as("of an earlier revision")
                .isNull();
    }

    @Test
    void aFreestyleJobChecksAllNamespaces() throws Exception {
        shop.run(Result.SUCCESS, "helmLikeInstall(shop + [labels: [team: shop.namespace]])");
        shop.editGreeting("Edited");
        CheckDriftStep step = new CheckDriftStep();
        step.selector = "team=" + shop.namespace;
        step.setCredentialsId(shop.credentialsId);
        step.allNamespaces = true;
        step.name = "shop";
        FreeStyleProject job = j.createFreeStyleProject();
        job.getBuildersList().add(new CheckDriftBuilder(step));
        j.assertLogContains("give either", j.buildAndAssertStatus(Result.FAILURE, job));

        step.name = null;

        j.assertLogContains(shop.namespace + "/shop: drifted", j.buildAndAssertStatus(Result.UNSTABLE, job));
        job.delete();
    }
}
