package io.jenkins.plugins.berth.jenkins.release;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ProxyConfiguration;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import io.jenkins.plugins.berth.jenkins.cluster.NamedCluster;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import io.jenkins.plugins.berth.testing.Tinyproxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;

/** A Jenkinsfile that was written for {@code sh 'helm ...'}. The context "other" leads to the cluster through a proxy. */
@ExtendWith(SharedJenkins.class)
class HelmVariablesTest {
    private final TestJenkins j;
    private final Shop shop;
    private final FaultyProxy other = FaultyProxy.to(TestCluster.shared());
    private final String kubeconfig;

    @TempDir
    Path directory;

    HelmVariablesTest(TestJenkins j) throws IOException {
        this.j = j;
        shop = new Shop(j);
        kubeconfig = shop.cluster
                .kubeconfigText()
                .replace("namespace: default", "namespace: " + shop.namespace)
                .replace("clusters:\n", "clusters:\n- {name: other, cluster: {server: '" + other.server() + "'}}\n")
                .replace(
                        "contexts:\n",
                        "contexts:\n- {name: other, context: {cluster: other, user: berth-sandbox, namespace: "
                                + shop.namespace + "}}\n");
    }

    @AfterEach
    void tidyUp() {
        other.close();
        j.jenkins.setProxy(null);
    }

    @Test
    void variablesChooseWhatNoArgumentDoesAndTheLogSaysSo() throws Exception {
        String log = logOf(shop.onAgent(
                """
                withEnv(['KUBECONFIG=%s', 'HELM_NAMESPACE=kube-public']) {
                    withEnv(['HELM_KUBECONTEXT=other']) {
                        listReleases()
                        listReleases kubeContext: 'berth-sandbox', namespace: 'default'
                    }
                    withEnv(['HELM_KUBEAPISERVER=%s', 'HELM_NAMESPACE=kube-node-lease']) { listReleases() }
                    withEnv(['HELM_DRIVER=configmap']) { catchError(buildResult: null) { listReleases() } }
                }"""
                        .formatted(Files.writeString(directory.resolve("config"), kubeconfig), other.server())));

        assertThat(log)
                .containsSubsequence(
                        "Cluster " + other.server()
                                + " (context other), by HELM_KUBECONTEXT; namespace kube-public, by HELM_NAMESPACE",
                        "Ignoring HELM_KUBECONTEXT, because kubeContext is given",
                        "Cluster " + shop.cluster.server()
                                + " (context berth-sandbox), by kubeContext; namespace default, by namespace",
                        "by HELM_KUBEAPISERVER",
                        "HELM_DRIVER is \"configmap\", but Berth keeps releases only in Secrets");
        assertThat(other.calls())
                .extracting(call -> call.target().split("/")[4])
                .containsOnly("kube-public", "kube-node-lease");
    }

    @Test
    void noVariableRedirectsJenkinsCredentialsOrANamedCluster() throws Exception {
        String id = j.secretFile(kubeconfig);
        NamedCluster named = new NamedCluster("fixed");
        named.setCredentialsId(id);
        BerthConfiguration.get().setClusters(List.of(named));

        String log = logOf(shop.onAgent(
                """
                withEnv(['HELM_KUBEAPISERVER=%s']) {
                    listReleases credentialsId: '%s'
                    withCredentials([file(credentialsId: '%s', variable: 'KUBECONFIG')]) { listReleases() }
                    withEnv(['HELM_KUBECONTEXT=other']) { listReleases kubeCluster: 'fixed' }
                }"""
                        .formatted(other.server(), id, id)));

        assertThat(other.calls()).isEmpty();
        assertThat(log)
                .containsSubsequence(
                        "Ignoring HELM_KUBEAPISERVER, because credentialsId is given",
                        "Ignoring HELM_KUBEAPISERVER, because KUBECONFIG holds Jenkins' credentials",
                        "Ignoring HELM_KUBECONTEXT, because kubeCluster is given");
    }

    @Test
    void aVariableDoesNotMoveAJobAwayFromItsRelease() throws Exception {
        String elsewhere = shop.cluster.newNamespace();
        String log = logOf(shop.onAgent(
                """
                def deploy = [name: 'shop', chart: 'shop', noHooks: true, credentialsId: '%s']
                helmLikeInstall(deploy)
                withEnv(['HELM_KUBECONTEXT=berth-sandbox']) { helmLikeInstall(deploy) }
                for (variable in ['HELM_KUBECONTEXT=other', 'HELM_NAMESPACE=%s']) {
                    try { withEnv([variable]) { helmLikeInstall(deploy) } } catch (e) { echo "refused: ${e.message}" }
                }
                withEnv(['HELM_NAMESPACE=%s']) { helmLikeInstall(deploy + [name: 'new']) }
                """
                        .formatted(j.secretFile(kubeconfig), elsewhere, elsewhere)));

        assertThat(log.lines().filter(line -> line.startsWith("refused: this job deploys ")))
                .satisfiesExactly(
                        line -> assertThat(line)
                                .contains("HELM_KUBECONTEXT would move it", other.server(), "set kubeContext"),
                        line -> assertThat(line).contains("HELM_NAMESPACE would move it", elsewhere, "set namespace"));
        assertThat(shop.history()).containsExactly("shop 1 superseded", "shop 2 deployed");
        assertThat(shop.cluster
                        .client()
                        .secrets()
                        .inNamespace(elsewhere)
                        .withLabel("name", "new")
                        .list()
                        .getItems())
                .hasSize(1);
    }

    @Test
    void jenkinsOwnProxyAppliesOnTheController() throws Exception {
        String address = shop.cluster.server().replace("https://127.0.0.1", Tinyproxy.PROXIED_HOST);
        String remote = shop.cluster
                .kubeconfigText()
                .replace(shop.cluster.server(), "https://" + address + "\n    tls-server-name: localhost");
        WorkflowJob job = j.pipeline("listReleases credentialsId: '" + j.secretFile(remote) + "'");
        try (Tinyproxy proxy = new Tinyproxy(directory)) {
            j.jenkins.setProxy(new ProxyConfiguration(
                    "127.0.0.1", proxy.port(), Tinyproxy.USER, Tinyproxy.PASSWORD, "other\n0.0.*"));
            j.buildAndAssertSuccess(job);
            assertThat(proxy.log()).doesNotContain("CONNECT " + address);

            j.jenkins.setProxy(
                    new ProxyConfiguration("127.0.0.1", proxy.port(), Tinyproxy.USER, Tinyproxy.PASSWORD, "10.*"));
            j.buildAndAssertSuccess(job);
            assertThat(proxy.log()).contains("CONNECT " + address);
        }
    }

    private String logOf(WorkflowJob job) throws Exception {
        return JenkinsRule.getLog(j.buildAndAssertSuccess(job));
    }
}
