package io.jenkins.plugins.berth.jenkins.release;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.Result;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.history.DeploymentAction;
import java.io.IOException;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;

@ExtendWith(SharedJenkins.class)
class ReleaseStepsTest {
    private final TestJenkins j;
    private final Shop shop;

    ReleaseStepsTest(TestJenkins j) throws IOException {
        this.j = j;
        shop = new Shop(j);
    }

    @Test
    void installsUpgradesRollsBackAndUninstallsOnAnAgent() throws Exception {
        WorkflowRun build = j.buildAndAssertSuccess(
                shop.onAgent(
                        """
                def first = helmLikeInstall(shop + [valuesFiles: 'shop/prod.yaml', wait: true, labels: [team: 'web']])
                echo "1: ${first.action} ${first.revision} ${first.status} ${first.chartVersion} ${first.appVersion}"
                def second = helmLikeInstall(shop + [values: [message: 'second']])
                echo "2: ${second.action} ${second.revision} ${second.summary}; ${second.notes.trim()}"
                def back = rollbackRelease(release)
                echo "3: ${back.action} ${back.revision}"
                def status = releaseStatus(release)
                echo "4: ${status.ready} ${status.objects[0].kind} ${status.objects[0].state}; ${status.notes.trim()}"
                echo "5: ${releaseStatus(release + [revision: 2]).status}"
                echo "6: ${listReleases(target + [selector: 'team=web']).collect { it.name + it.revision }}"
                echo "7: ${listReleases(target + [statuses: 'failed'])}"
                echo "8: ${uninstallRelease(release + [keepHistory: true]).status}"
                """));

        assertThat(JenkinsRule.getLog(build))
                .contains(
                        "1: install 1 deployed 1.2.3 4.5",
                        "2: upgrade 2 0 added, 1 changed, 0 removed; The shop says: second",
                        "3: rollback 3",
                        "4: true ConfigMap ready; The shop says: from prod.yaml",
                        "5: superseded",
                        "6: [shop3]",
                        "7: []",
                        "8: uninstalled");
        assertThat(shop.history()).containsExactly("shop 1 superseded", "shop 2 superseded", "shop 3 uninstalled");
        assertThat(shop.settings()).isEmpty();
    }

    @Test
    void groovyValuesArriveAsTheyAreAndWinInHelmsOrder() throws Exception {
        j.buildAndAssertSuccess(
                shop.onBuiltInNode(
                        """
                helmLikeInstall(shop + [valuesFiles: ['shop/prod.yaml'], set: ['a=1'], setString: ['b=2'],
                    setJson: ['c=[true]'], values: [message: "x,y=${1 + 1}", a: 0, 'd.e': 123456789, f: [1.5, null]]])
                """));

        assertThat(shop.settings())
                .containsEntry("message", "x,y=2")
                .containsEntry("values", "{\"a\":1,\"b\":\"2\",\"c\":[true],\"d.e\":123456789,\"f\":[1.5,null]}");
    }

    @Test
    void rollsBackToAGivenRevisionOutsideANode() throws Exception {
        j.buildAndAssertSuccess(shop.onBuiltInNode(
                "for (m in ['one', 'two', 'three']) { helmLikeInstall(shop + [values: [message: m]]) }"));

        j.buildAndAssertSuccess(j.pipeline(
                """
                pipeline { agent none; stages { stage('Back') { steps {
                  rollbackRelease name: 'shop', revision: 1, namespace: '%s', credentialsId: '%s'
                } } } }
                """
                        .formatted(shop.namespace, shop.credentialsId)));

        assertThat(shop.settings()).containsEntry("message", "one");
    }

    @Test
    void aFailedUpgradeIsRolledBackAndFailsTheBuildWithItsCause() throws Exception {
        WorkflowRun build = j.buildAndAssertStatus(
                Result.FAILURE,
                shop.onAgent(
                        """
                helmLikeInstall(shop)
                helmLikeInstall(shop + [values: [message: 'bad', fault: 'image-pull'],
                    rollbackOnFailure: true, gracePeriod: '0s'])
                """));

        assertThat(JenkinsRule.getLog(build))
                .contains("ERROR: ", "Deployment " + shop.namespace + "/shop", "ImagePull")
                .doesNotContain("\tat ");
        assertThat(build.getActions(DeploymentAction.class)).hasSize(2);
        assertThat(shop.history()).hasSize(3).endsWith("shop 3 deployed");
        assertThat(shop.settings()).containsEntry("message", "hello");
    }

    @Test
    void anApprovedPlanIsRefusedOnceTheReleaseOrTheValuesHaveMovedOn() throws Exception {
        WorkflowRun build = j.buildAndAssertSuccess(
                shop.onAgent(
                        """
                def next = shop + [values: [message: 'planned']]
                def plan = planRelease(next)
                def refused = { what, arguments ->
                    try { helmLikeInstall(arguments) } catch (e) { echo "refused ${what}: ${e.message}" }
                }
                refused('other values', shop + [plan: plan])
                refused('lost plan', next + [plan: null])
                helmLikeInstall(shop)
                refused('moved on', next + [plan: plan.token])
                """));

        assertThat(JenkinsRule.getLog(build))
                .contains("Plan to install", "planned", "refused lost plan: plan is empty")
                .containsPattern("refused other values: .*plan")
                .containsPattern("refused moved on: .*plan");
        assertThat(shop.history()).containsExactly("shop 1 deployed");
        assertThat(shop.settings()).containsEntry("message", "hello");
    }

    @Test
    void aDryRunShowsTheDiffAndChangesNothing() throws Exception {
        WorkflowRun build =
                j.buildAndAssertSuccess(shop.onAgent("assert helmLikeInstall(shop + [dryRun: true]).dryRun"));

        j.assertLogContains("ConfigMap " + shop.namespace + "/shop added", build);
        assertThat(shop.history()).isEmpty();
    }

    @Test
    void badInputGivesOneMessageThatNamesTheCauseAndLeavesNoRelease() throws Exception {
        WorkflowRun build = j.buildAndAssertSuccess(
                shop.onAgent(
                        """
                writeFile file: 'broken.yaml', text: 'a: 1\\nb: [\\n'
                def attempts = [[chart: 'nowhere'], [valuesFiles: ['broken.yaml']], [timeout: '5'], [name: 'Shop'],
                    [crds: 'all'], [namespace: ''], [credentialsId: null], [kubeCluster: 'atlantis']]
                for (changes in attempts) {
                    try { helmLikeInstall(shop + changes) } catch (e) { echo "failed: ${e.message}" }
                }
                try { releaseStatus(release) } catch (e) { echo "failed: ${e.message}" }
                """));

        assertThat(JenkinsRule.getLog(build).lines().filter(line -> line.startsWith("failed: ")))
                .satisfiesExactly(
                        line -> assertThat(line).contains("nowhere"),
                        line -> assertThat(line).containsPattern("broken.yaml:\\d"),
                        line -> assertThat(line).contains("timeout must be a duration with a unit, such as 90s"),
                        line -> assertThat(line).contains("invalid release name \"Shop\""),
                        line -> assertThat(line)
                                .contains("crds must be one of create-on-install, create, update, skip"),
                        line -> assertThat(line).contains("namespace is empty"),
                        line -> assertThat(line).contains("credentialsId is empty"),
                        line -> assertThat(line).contains("no cluster is named \"atlantis\""),
                        line -> assertThat(line).contains("shop", "not found"));
        assertThat(shop.history()).isEmpty();
    }

    @Test
    void aRevisionSaysWhoMadeItFromWhichBuildAndCommit() throws Exception {
        WorkflowJob job = shop.onAgent("withEnv(['GIT_COMMIT=abc123']) { helmLikeInstall(shop) }");

        j.assertBuildStatusSuccess(job.scheduleBuild2(0, new CauseAction(new Cause.UserIdCause("ana"))));

        try (Cluster cluster = Cluster.connect(
                Connection.kubeconfigText(shop.cluster.kubeconfigText()).build())) {
            assertThat(new Releases(cluster, Events.NONE)
                            .status(new ReleaseId(shop.namespace, "shop"), 0)
                            .revision()
                            .provenance())
                    .isEqualTo(new Provenance("ana", job.getName() + " #1", job.getAbsoluteUrl() + "1/", "abc123"));
        }
    }

    @Test
    void aReleaseThatIsAppliedOnTheClientMayBeReplacedWhole() throws Exception {
        WorkflowJob job = shop.onAgent(
                """
                helmLikeInstall(shop)
                try { helmLikeInstall(shop + [forceReplace: true]) } catch (e) { echo "refused: ${e.message}" }
                helmLikeInstall(shop + [forceReplace: true, serverSide: false, values: [message: 'replaced']])
                rollbackRelease(release + [serverSide: 'auto', dryRun: true])
                """);

        assertThat(JenkinsRule.getLog(j.buildAndAssertSuccess(job))).contains("to replace them, add serverSide: false");
        assertThat(shop.history()).containsExactly("shop 1 superseded", "shop 2 deployed");
        assertThat(shop.settings()).containsValue("replaced");
    }
}
