package io.jenkins.plugins.berth.jenkins.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Run;
import hudson.slaves.OfflineCause;
import hudson.tasks.Shell;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.claim.ClaimStatus;
import io.jenkins.plugins.berth.engine.claim.Holder;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

/** Restarts, moved jobs, and agents and clusters that go away. */
@ExtendWith(SharedJenkins.class)
@Timeout(400)
class ClaimLeftoversTest {
    private TestJenkins j;
    private Rig rig;

    @BeforeEach
    void setUp(TestJenkins jenkins) throws IOException {
        j = jenkins;
        rig = new Rig(j);
    }

    @Test
    void aCleanRestartKeepsTheQueueABatchAndTheClaimOfAMovedJobButNotAFreestyleBuilds() throws Exception {
        WorkflowRun holder = j.waitForMessage(
                "Hold?",
                rig.begin(
                        "node { claimAnsibleHost(RIG, all: true, batch: 2) { if (env.BERTH_HOST == 'web1') { input 'Hold?' } } }"));
        List<WorkflowRun> waiters = List.of(rig.waiting(""), rig.waiting(""), rig.waiting(""));
        List<String> queue = rig.claims().stream().map(ClaimStatus::id).toList();
        holder.getParent().renameTo(TestCluster.uniqueName());
        Rig leased = new Rig(j);
        FreeStyleBuild freestyle = freestyleHolderIn(leased);

        j.restart();

        assertThat(rig.claims()).extracting(ClaimStatus::id).isEqualTo(queue);
        assertThat(leased.claims()).isEmpty();
        assertThat(folderOf(freestyle)).doesNotExist();
        WorkflowRun resumed = j.waitForMessage("Resuming claimAnsibleHost", j.reloaded(holder));
        rig.finish(resumed);
        j.assertLogContains("Done: web1, web2, web3.", resumed);
        for (WorkflowRun waiter : waiters) {
            rig.finish(j.reloaded(waiter));
        }
    }

    @Test
    void whatACrashLeftOfABuildIsRemovedAtTheStart(@TempDir Path folder) throws Exception {
        FreeStyleBuild over = j.buildAndAssertSuccess(j.createFreeStyleProject());
        String credentials = j.clusterCredentials();
        rig.useCluster(credentials);
        Path files = Files.createDirectory(folder.resolve("berth-claim-crashed"));
        ClaimUse use = ControllerClaims.get()
                .ledger()
                .open(new ClaimUse("crashed", "crashed/x#1", over, "", files.toString()));
        use.cluster = new ClusterChoice("", credentials, "", "", "");
        use.namespace = rig.namespace();
        use.filesLeft = true;
        use.leaseLeft = true;
        ClaimRequest request = ClaimRequest.of(
                        new Holder(Holder.Kind.BUILD, use.holderId, "x #1"), "all", List.of("web1"))
                .lease(Duration.ofHours(1))
                .build();
        ClusterPool.of(use).ask(claims -> claims.claim(request, Events.NONE).await());

        ExtensionList.lookupSingleton(ControllerClaims.Jobs.class).onLoaded();

        Eventually.holds("the Lease to go", () -> rig.claims().isEmpty());
        assertThat(files).doesNotExist();
    }

    @Test
    void aBuildAbortedWhileItsAgentIsAwayFreesItsHostAtOnceAndItsFilesWhenTheAgentIsBack() throws Exception {
        Computer agent = j.agent().toComputer();
        rig.useCluster(j.clusterCredentials());
        WorkflowRun holder = rig.holding(TestJenkins.AGENT);
        agent.disconnect(new OfflineCause.ByCLI("test")).get();
        Eventually.holds("the agent to go", agent::isOffline);
        assertThat(rig.shown().holders())
                .extracting(HostPoolsPage.Row::state)
                .containsExactly("holding, its agent is offline");

        holder.doStop();

        j.assertLogContains("Released web1", j.waitForCompletion(holder));
        assertThat(rig.claims()).isEmpty();
        Path files = folderOf(holder);
        assertThat(files).exists();
        j.agent();
        Eventually.holds("the files to go", () -> !Files.exists(files));
    }

    @Test
    void thePageWarnsWhenTheClusterCannotBeReachedAndTheLogDoesNotClaimARelease() throws Exception {
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared())) {
            rig.useCluster(j.secretFile(TestCluster.shared()
                    .kubeconfigText()
                    .replace(TestCluster.shared().server(), proxy.server())));
            WorkflowRun holder = rig.holding("");
            assertThat(rig.shown().warning()).isEmpty();
            proxy.cut();

            HostPoolsPage.Pool shown = rig.shown();

            assertThat(shown.warning()).startsWith("The claims there cannot be read");
            assertThat(shown.holders()).extracting(HostPoolsPage.Row::subject).containsExactly("web1");
            proxy.restore();
            proxy.answer(403, Integer.MAX_VALUE, call -> call.method().equals("DELETE"));
            rig.finish(holder);
            j.assertLogContains("web1 will be free when", holder);
            holder.getParent().delete();
        }
    }

    @Test
    void aJobThatOthersMayNotSeeIsNamedNeitherInTheirLogsNorOnThePageEvenAfterAMove() throws Exception {
        WorkflowRun holder = rig.holding("");
        String oldName = holder.getParent().getName();
        holder.getParent().renameTo(oldName + "-moved");
        j.jenkins.setSecurityRealm(j.createDummySecurityRealm());
        j.jenkins.setAuthorizationStrategy(
                new MockAuthorizationStrategy().grant(Jenkins.READ).everywhere().toEveryone());

        WorkflowRun waiter = rig.waiting("");

        assertThat(JenkinsRule.getLog(waiter))
                .contains("web1 is held by a build of another job")
                .doesNotContain(oldName);
        assertThat(j.browser().goTo("berth-hosts/").getWebResponse().getContentAsString())
                .contains("a build that you may not see")
                .doesNotContain(oldName);
        rig.finish(holder);
        rig.finish(waiter);
    }

    private FreeStyleBuild freestyleHolderIn(Rig leased) throws Exception {
        String credentials = j.clusterCredentials();
        leased.useCluster(credentials);
        ClaimAnsibleHostStep step = new ClaimAnsibleHostStep();
        step.setInventoryText("web1 ansible_connection=local");
        step.setCredentialsId(credentials);
        step.setNamespace(leased.namespace());
        FreeStyleProject job = j.createFreeStyleProject();
        job.getBuildWrappersList().add(new ClaimAnsibleHostWrapper(step));
        job.getBuildersList().add(new Shell("echo \"in $ANSIBLE_INVENTORY\"; echo Hold$((1)); sleep 600"));
        return j.waitForMessage("Hold1", job.scheduleBuild2(0).waitForStart());
    }

    private static Path folderOf(Run<?, ?> build) throws IOException {
        Matcher line = Pattern.compile("(?m)^in (.*)/inventory.yml")
                .matcher(Files.readString(build.getRootDir().toPath().resolve("log"))
                        .replaceAll("\\e\\[8m.*?\\e\\[0m", ""));
        assertThat(line.find()).isTrue();
        return Path.of(line.group(1));
    }
}
