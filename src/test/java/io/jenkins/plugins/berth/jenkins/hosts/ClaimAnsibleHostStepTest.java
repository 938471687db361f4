package io.jenkins.plugins.berth.jenkins.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.jenkins.plugins.sshcredentials.impl.BasicSSHUserPrivateKey;
import com.cloudbees.plugins.credentials.CredentialsScope;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Result;
import hudson.model.Run;
import hudson.tasks.Shell;
import io.jenkins.plugins.berth.engine.claim.ClaimStatus;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import io.jenkins.plugins.berth.testing.TestSshd;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.jvnet.hudson.test.SleepBuilder;

@ExtendWith(SharedJenkins.class)
@Timeout(600)
class ClaimAnsibleHostStepTest {
    private static final String ONE_RIG = "inventoryText: 'rig ansible_user=u', ";

    private final String pool = TestCluster.uniqueName();
    private TestJenkins j;

    @BeforeEach
    void setUp(TestJenkins jenkins) throws IOException {
        j = jenkins;
        j.jenkins.setNumExecutors(8);
    }

    @Test
    void aPlaybookReachesTheHostWithAKeyFromCredentialsAndNoSecretIsKept(@TempDir Path folder) throws Exception {
        try (TestSshd sshd = new TestSshd(folder)) {
            String key = Files.readString(sshd.lockedKey());
            String keyId = j.add(
                    j.jenkins,
                    new BasicSSHUserPrivateKey(
                            CredentialsScope.GLOBAL,
                            pool,
                            TestSshd.USER,
                            new BasicSSHUserPrivateKey.DirectEntryPrivateKeySource(key.strip()),
                            TestSshd.PASSPHRASE,
                            ""));
            String inventoryId =
                    j.secretFile("[rigs]\n" + sshd.inventoryLine("rig") + " become_pass=hunter2\n[db]\nother");
            j.agent();
            WorkflowRun build = j.buildAndAssertSuccess(j.pipeline(
                    """
                    node('remote') {
                      writeFile file: 'site.yml', text: '[{hosts: all, gather_facts: no, tasks: [raw: echo reached >$HOME/out]}]'
                      claimAnsibleHost(inventoryCredentialsId: 'INVENTORY', hosts: 'rigs', sshCredentialsId: 'KEY') {
                        echo "$BERTH_HOST is $BERTH_HOST_USER@$BERTH_HOST_ADDRESS"
                        sh 'dirname $BERTH_HOST_KEY_FILE >FOLDER/files; LC_ALL=C.UTF-8 PLAYBOOK -i "$ANSIBLE_INVENTORY" site.yml'
                        writeFile file: 'hosts.ini', text: "LINE"
                        sh 'rm FOLDER/out; LC_ALL=C.UTF-8 PLAYBOOK -i hosts.ini --limit "$BERTH_HOSTS" site.yml'
                      }
                    }"""
                            .replace("'INVENTORY'", "'" + inventoryId + "'")
                            .replace("'KEY'", "'" + keyId + "'")
                            .replace("LINE", sshd.inventoryLine("rig"))
                            .replace("FOLDER", folder.toString())
                            .replace("PLAYBOOK", Program.ANSIBLE_PLAYBOOK.path().toString())));

            assertThat(folder.resolve("out")).hasContent("reached");
            assertThat(JenkinsRule.getLog(build)).contains("rig is " + TestSshd.USER + "@127.0.0.1", "Released rig");
            assertThat(Path.of(Files.readString(folder.resolve("files")).strip()))
                    .doesNotExist();
            assertThat(TestJenkins.everythingSavedOf(build))
                    .doesNotContain(
                            "hunter2", TestSshd.PASSPHRASE, key.lines().toList().get(2));
            assertThat(page(j.browser(), build.getUrl())).contains("rig of pool default, for ");
        }
    }

    @Test
    void parallelBranchesGetDifferentHostsAndANestedBlockItsOwn() throws Exception {
        j.buildAndAssertSuccess(j.pipeline(
                """
                node {
                  writeFile file: 'hosts.ini', text: 'rig[1:2] ansible_user=u'
                  def got = []
                  def branch = {
                    claimAnsibleHost(inventory: 'hosts.ini', pool: 'POOL', timeout: '0') {
                      def outer = env.BERTH_HOST
                      claimAnsibleHost(inventory: 'hosts.ini', pool: 'POOL', timeout: '0') { assert env.BERTH_HOST == outer }
                      got.add(outer)
                      waitUntil(quiet: true) { got.size() == 2 }
                    }
                  }
                  parallel a: branch, b: branch
                  assert got[0] != got[1]
                  assert claimAnsibleHost(inventory: 'hosts.ini', pool: 'POOL', count: 2, timeout: '0') { env.BERTH_HOSTS } == 'rig1,rig2'
                }"""
                        .replace("POOL", pool)));

        assertThat(claimsOnController()).isEmpty();
    }

    @Test
    void whatCannotWorkFailsAtOnceAndNamesTheCause() throws Exception {
        WorkflowRun build = j.buildAndAssertSuccess(
                j.pipeline(
                        """
                node {
                  writeFile file: 'x', text: ''
                  for (arguments in [[inventoryText: 'lonely'], [inventoryText: 'a', hosts: 'db'], [inventoryText: 'a b'], [hosts: 'a'], [inventory: '..']]) {
                    try { claimAnsibleHost(arguments) { echo 'body ran' } } catch (e) { echo e.message }
                  }
                }"""));

        assertThat(JenkinsRule.getLog(build))
                .contains(
                        "the host lonely of inventoryText has no user",
                        "matches \"db\"",
                        "inventoryText:1: word 2",
                        "give one of inventory,",
                        "must be in the workspace")
                .doesNotContain("body ran");
    }

    @Test
    void anAbortOrAKillEndsAClaimWhetherItWaitsOrHolds() throws Exception {
        WorkflowRun first = holding(job("", ""));
        WorkflowRun quitter = waiting(job("", ""), first);
        WorkflowRun second = waiting(job("", ""), first);

        quitter.doStop();
        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(quitter));
        first.doStop();
        j.waitForMessage("Hold?", second);
        second.doKill();

        j.waitForCompletion(second);
        Eventually.holds("the claims to end", () -> claimsOnController().isEmpty());
        j.assertLogContains("Released rig", j.waitForCompletion(first));
    }

    @Test
    void holdersAndWaitersSurviveARestartOnTheControllerAndInACluster() throws Exception {
        j.agent();
        j.jenkins.setNodes(j.jenkins.getNodes());
        String namespace = TestCluster.shared().newNamespace();
        String inCluster = "credentialsId: '" + j.clusterCredentials() + "', namespace: '" + namespace + "', ";
        WorkflowRun holder = holding(job("", ""));
        WorkflowRun waiter = waiting(job("", ""), holder);
        WorkflowRun leaseHolder = holding(job(TestJenkins.AGENT, inCluster));
        WorkflowRun leaseWaiter = waiting(job(TestJenkins.AGENT, inCluster), leaseHolder);

        j.restart();

        for (List<WorkflowRun> pair : List.of(List.of(holder, waiter), List.of(leaseHolder, leaseWaiter))) {
            WorkflowRun first = j.reloaded(pair.get(0));
            WorkflowRun second = j.reloaded(pair.get(1));
            Eventually.holds(
                    "the waiter to wait again", () -> logOf(second).split("Waiting for a host", -1).length > 2);
            j.awaitPage("berth-hosts/", first.getFullDisplayName(), second.getFullDisplayName());
            j.assertLogNotContains("Claimed rig", second);
            j.approve(first);
            j.approve(second);
            j.assertBuildStatusSuccess(j.waitForCompletion(first));
            j.assertBuildStatusSuccess(j.waitForCompletion(second));
        }
        assertThat(claimsOnController()).isEmpty();
        Eventually.holds("the Leases to go", () -> TestCluster.shared()
                .client()
                .leases()
                .inNamespace(namespace)
                .list()
                .getItems()
                .isEmpty());
    }

    @Test
    void aClaimInAClusterSurvivesAReconnectAndItsLossStopsTheBuild() throws Exception {
        Computer agent = j.agent().toComputer();
        String namespace = TestCluster.shared().newNamespace();
        WorkflowRun holder = holding(job(
                TestJenkins.AGENT,
                "credentialsId: '" + j.clusterCredentials() + "', namespace: '" + namespace + "', "));

        agent.getChannel().close();
        Eventually.holds("the agent to go", agent::isOffline);
        agent.connect(true).get();
        j.waitForMessage("Resuming claimAnsibleHost", holder);
        Eventually.holds(
                "the page to show the cluster",
                () -> ExtensionList.lookupSingleton(HostPoolsPage.class).getPools().stream()
                        .anyMatch(shown -> shown.place().contains(namespace)));
        assertThat(holder.isBuilding()).isTrue();
        TestCluster.shared().client().leases().inNamespace(namespace).delete();

        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(holder));
        j.assertLogContains("lost the claim on rig", holder);
    }

    @Test
    void aFreestyleBuildHoldsItsHostUntilSomebodyWhoMayReleasesIt() throws Exception {
        ClaimAnsibleHostStep step = new ClaimAnsibleHostStep();
        step.setInventoryText("'<b>rig' ansible_host=127.0.0.1");
        step.setUser("$JOB_NAME");
        step.setPool(pool);
        step.setTimeout("1h");
        FreeStyleProject job = j.createFreeStyleProject();
        job.getBuildWrappersList().add(new ClaimAnsibleHostWrapper(step));
        job.getBuildersList().add(new Shell("echo \"got $BERTH_HOST as $BERTH_HOST_USER\""));
        j.configRoundtrip(job);
        j.assertEqualDataBoundBeans(
                step,
                job.getBuildWrappersList().get(ClaimAnsibleHostWrapper.class).getStep());
        j.assertLogContains("got <b>rig as " + job.getName(), j.buildAndAssertSuccess(job));
        job.getBuildersList().add(new SleepBuilder(600_000));
        FreeStyleBuild build = job.scheduleBuild2(0).waitForStart();
        j.waitForMessage("Sleeping", build);
        j.jenkins.setSecurityRealm(j.createDummySecurityRealm());
        j.jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ)
                .everywhere()
                .toEveryone()
                .grant(Jenkins.ADMINISTER)
                .everywhere()
                .to("admin"));
        Map<String, String> form = Map.of("claim", claimsOnController().get(0).id());
        JenkinsRule.WebClient admin = j.browser().login("admin");

        assertThat(page(j.browser(), "berth-hosts/"))
                .contains("&lt;b", "a build that you may not see")
                .doesNotContain("<b>rig", job.getName() + " #", "release?");
        assertThat(page(admin, "berth-hosts/"))
                .contains(build.getFullDisplayName(), "release?claim=" + form.get("claim"));
        assertThat(j.post(j.browser(), "berth-hosts/release", form).getStatusCode())
                .isEqualTo(403);
        assertThat(build.isBuilding()).isTrue();
        assertThat(j.post(admin, "berth-hosts/release", form).getStatusCode()).isEqualTo(200);

        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(build));
        j.assertLogContains("it was released by admin", build);
        assertThat(claimsOnController()).isEmpty();
    }

    private WorkflowJob job(String node, String arguments) throws Exception {
        return j.pipeline("node('" + node + "') { claimAnsibleHost(" + ONE_RIG + arguments + "pool: '" + pool
                + "') { input 'Hold?' } }");
    }

    private WorkflowRun holding(WorkflowJob job) throws Exception {
        return j.waitForMessage("Hold?", j.begin(job));
    }

    private WorkflowRun waiting(WorkflowJob job, WorkflowRun holder) throws Exception {
        return j.waitForMessage("rig is held by " + holder.getFullDisplayName(), j.begin(job));
    }

    private List<ClaimStatus> claimsOnController() {
        return ControllerClaims.get().claims().status().stream()
                .filter(claim -> claim.pool().equals(pool))
                .toList();
    }

    private static String page(JenkinsRule.WebClient browser, String path) throws Exception {
        String html = browser.goTo(path).getWebResponse().getContentAsString();
        return html.substring(html.indexOf("id=\"main-panel\""));
    }

    private static String logOf(Run<?, ?> build) {
        try {
            return JenkinsRule.getLog(build);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
