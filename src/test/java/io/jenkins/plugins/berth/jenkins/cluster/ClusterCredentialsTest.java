package io.jenkins.plugins.berth.jenkins.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import com.cloudbees.plugins.credentials.CredentialsProvider;
import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.common.StandardCredentials;
import com.cloudbees.plugins.credentials.domains.Domain;
import hudson.model.Result;
import hudson.util.Secret;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.plaincredentials.impl.StringCredentialsImpl;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;

/** Whose identity a step uses. Each test lists releases, with an identity that may do so in one namespace only. */
@ExtendWith(SharedJenkins.class)
class ClusterCredentialsTest {
    private final TestJenkins j;
    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();
    private final Path kubeconfigFile = cluster.kubeconfigWith(namespace, Rights.to("list,get", "secrets"));
    private final String kubeconfig = Files.readString(kubeconfigFile);
    private final String token = kubeconfig.replaceFirst("(?s).*token: \"?([\\w.-]+).*", "$1");

    ClusterCredentialsTest(TestJenkins j) throws Exception {
        this.j = j;
        j.agent();
    }

    @Test
    void aKubeconfigIsASecretFileOrTextAndGivesTheDefaultNamespace() throws Exception {
        j.buildAndAssertSuccess(j.pipeline(onAgent(
                list(j.secretFile("\uFEFF" + kubeconfig.replace("\n", "\r\n"))) + list(j.secretText(kubeconfig)))));
    }

    @Test
    void aTokenGoesWithAServerAndItsAuthority() throws Exception {
        String step = "listReleases credentialsId: '" + j.secretText(token + "\n") + "', serverUrl: '"
                + cluster.server() + "', caCertificate: '''" + cluster.certificateAuthority() + "''', namespace: ";

        WorkflowRun build = fails(onAgent(step + "'" + namespace + "'\necho 'allowed'\n" + step + "'kube-system'"));

        assertThat(JenkinsRule.getLog(build)).contains("allowed", "forbidden").doesNotContain(token);
    }

    @Test
    void anAgentMayUseItsOwnKubeconfigButNeverInPlaceOfUnusableCredentials() throws Exception {
        WorkflowRun build = j.buildAndAssertSuccess(j.pipeline(onAgent(
                """
                withEnv(['KUBECONFIG=%s']) {
                    listReleases()
                    for (id in ['absent', '%s', '%s', '%s']) {
                        try { listReleases credentialsId: id } catch (e) { echo "refused: ${e.message}" }
                    }
                }
                """
                        .formatted(
                                kubeconfigFile,
                                j.secretText("stray-token"),
                                j.secretText(kubeconfig.replace('\n', ' ')),
                                j.login("user", "password")))));

        assertThat(JenkinsRule.getLog(build).lines().filter(line -> line.startsWith("refused: ")))
                .satisfiesExactly(
                        line -> assertThat(line).contains("no credentials with the ID \"absent\""),
                        line -> assertThat(line).contains("give serverUrl").doesNotContain("stray-token"),
                        line -> assertThat(line)
                                .contains("lost its line breaks")
                                .doesNotContain(token),
                        line -> assertThat(line).contains("must be a secret file or a secret text"));
    }

    @Test
    void theControllersOwnKubeconfigIsNotForBuilds() throws Exception {
        String step = "withEnv(['KUBECONFIG=" + kubeconfigFile + "']) { listReleases() }";

        for (String script : List.of(step, "node('built-in') { " + step + " }")) {
            j.assertLogContains("may not use the controller's own kubeconfig", fails(script));
        }
    }

    @Test
    void aKubeconfigRunsAProgramOnAnAgentButNotOnTheController(@TempDir Path folder) throws Exception {
        Path marker = folder.resolve("ran");
        Path program = Files.writeString(
                folder.resolve("login.sh"),
                """
                touch '%s'
                echo '{"apiVersion":"client.authentication.k8s.io/v1","kind":"ExecCredential","status":{"token":"%s"}}'
                """
                        .formatted(marker, token));
        String id = j.secretFile(withUser(
                "exec: {apiVersion: client.authentication.k8s.io/v1, command: sh, args: ['" + program + "']}"));

        assertRefusedOnTheController(id, "program");
        assertThat(marker).doesNotExist();

        j.buildAndAssertSuccess(j.pipeline(onAgent(list(id))));
        assertThat(marker).exists();
    }

    @Test
    void aKubeconfigReadsAFileOnAnAgentButNotOnTheController(@TempDir Path folder) throws Exception {
        String id = j.secretFile(withUser("tokenFile: " + Files.writeString(folder.resolve("token"), token)));

        assertRefusedOnTheController(id, "file");

        j.buildAndAssertSuccess(j.pipeline(onAgent(list(id))));
    }

    @Test
    void aFoldersCredentialsServeItsJobsOnlyAndTheirUseIsTracked() throws Exception {
        Folder folder = j.createProject(Folder.class, TestCluster.uniqueName());
        String id = j.secretText(folder, kubeconfig);
        WorkflowJob inside = folder.createProject(WorkflowJob.class, "inside");
        inside.setDefinition(new CpsFlowDefinition(list(id), true));

        WorkflowRun build = j.buildAndAssertSuccess(inside);

        j.assertLogContains("no credentials with the ID", fails(list(id)));
        StandardCredentials stored = (StandardCredentials) CredentialsProvider.lookupStores(folder)
                .iterator()
                .next()
                .getCredentials(Domain.global())
                .get(0);
        assertThat(CredentialsProvider.getFingerprintOf(stored)
                        .getRangeSet(inside)
                        .includes(build.getNumber()))
                .isTrue();
    }

    @Test
    void aNamedClusterGrantsNoCredentialsThatTheJobCannotSee() throws Exception {
        NamedCluster named = new NamedCluster("guarded");
        named.setCredentialsId(j.add(
                j.jenkins,
                new StringCredentialsImpl(
                        CredentialsScope.SYSTEM, TestCluster.uniqueName(), "", Secret.fromString(cluster.token()))));
        named.setServerUrl(cluster.server());
        named.setCaCertificate(cluster.certificateAuthority());
        named.setNamespace(namespace);
        BerthConfiguration.get().setClusters(List.of(named));
        String step = "listReleases kubeCluster: 'guarded'";

        j.assertLogContains("no credentials with the ID", fails(step));
        j.assertLogContains("give either kubeCluster", fails(step + ", serverUrl: '" + cluster.server() + "'"));
        j.buildAndAssertSuccess(j.pipeline(step + ", credentialsId: '" + j.secretText(token) + "'"));
    }

    private void assertRefusedOnTheController(String id, String reason) throws Exception {
        for (String script : List.of(list(id), "node('built-in') { " + list(id) + " }")) {
            assertThat(JenkinsRule.getLog(fails(script))).containsPattern("ERROR: .*" + reason);
        }
        String check = j.post(
                        j.browser(),
                        "descriptorByName/" + NamedCluster.class.getName() + "/testConnection",
                        Map.of("credentialsId", id))
                .getContentAsString();
        assertThat(check).contains("error", reason);
    }

    private String withUser(String entry) {
        return kubeconfig.replaceFirst("token: \\S+", entry);
    }

    private WorkflowRun fails(String script) throws Exception {
        return j.buildAndAssertStatus(Result.FAILURE, j.pipeline(script));
    }

    private static String list(String credentialsId) {
        return "listReleases credentialsId: '" + credentialsId + "'\n";
    }

    private static String onAgent(String steps) {
        return "node('" + TestJenkins.AGENT + "') {\n" + steps + "\n}";
    }
}
