package io.jenkins.plugins.berth.jenkins.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.cloudbees.plugins.credentials.CredentialsScope;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.model.Result;
import hudson.util.Secret;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.release.HelmLikeInstallStep;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.htmlunit.WebResponse;
import org.jenkinsci.plugins.plaincredentials.impl.StringCredentialsImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.kohsuke.stapler.Stapler;

@ExtendWith(SharedJenkins.class)
class NamedClustersTest {
    private static final String FORM = "descriptorByName/" + NamedCluster.class.getName();

    private final TestJenkins j;

    NamedClustersTest(TestJenkins j) {
        this.j = j;
    }

    @Test
    void theSystemFormKeepsClustersAndCanRemoveTheLast() throws Exception {
        NamedCluster cluster = new NamedCluster("prod");
        cluster.setCredentialsId(j.secretText("token"));
        cluster.setServerUrl(TestCluster.shared().server());
        cluster.setCaCertificate(TestCluster.shared().certificateAuthority());
        cluster.setKubeContext("context");
        cluster.setNamespace("shop");
        BerthConfiguration.get().setClusters(List.of(cluster));

        j.configRoundtrip();

        assertThat(new BerthConfiguration().getClusters())
                .usingRecursiveComparison()
                .isEqualTo(List.of(cluster));
        j.executeOnServer(() -> BerthConfiguration.get().configure(Stapler.getCurrentRequest2(), new JSONObject()));
        assertThat(new BerthConfiguration().getClusters()).isEmpty();
    }

    @Test
    void configurationAsCodeReadsTheExample() throws Exception {
        ConfigurationAsCode.get()
                .configure(Path.of("examples/pipelines/clusters.yaml")
                        .toAbsolutePath()
                        .toString());

        assertThat(BerthConfiguration.get().getClusters())
                .map(cluster -> cluster.getName() + " " + cluster.getCredentialsId() + " " + cluster.getNamespace())
                .containsExactly("prod prod-kubeconfig shop", "staging staging-token previews");
        ByteArrayOutputStream export = new ByteArrayOutputStream();
        ConfigurationAsCode.get().export(export);
        assertThat(export.toString(StandardCharsets.UTF_8)).contains("berth:", "name: \"staging\"");
    }

    @Test
    void twoClustersCannotShareAName() {
        assertThatThrownBy(() ->
                        BerthConfiguration.get().setClusters(List.of(new NamedCluster("a"), new NamedCluster(" a"))))
                .hasMessage("two clusters are named \"a\"");
    }

    @Test
    void theFormKeepsADuplicateNameAndNoBuildGuessesWhichIsMeant() throws Exception {
        JSONObject form =
                JSONObject.fromObject("{clusters: [{name: 'twin', namespace: 'a'}, {name: 'twin', namespace: 'b'}]}");
        j.executeOnServer(() -> BerthConfiguration.get().configure(Stapler.getCurrentRequest2(), form));

        assertThat(new BerthConfiguration().getClusters())
                .map(NamedCluster::getNamespace)
                .containsExactly("a", "b");
        j.assertLogContains(
                "two clusters are named \"twin\"",
                j.buildAndAssertStatus(Result.FAILURE, j.pipeline("listReleases kubeCluster: 'twin'")));
    }

    @Test
    void theConnectionCheckSaysAsWhomWhetherJobsCanAndWhatIsDenied() throws Exception {
        TestCluster cluster = TestCluster.shared();
        String namespace = cluster.newNamespace();
        String reader =
                j.secretFile(Files.readString(cluster.kubeconfigWith(namespace, Rights.to("get,list", "secrets"))));
        String system = j.add(
                j.jenkins,
                new StringCredentialsImpl(
                        CredentialsScope.SYSTEM,
                        TestCluster.uniqueName(),
                        "",
                        Secret.fromString(cluster.kubeconfigText())));

        assertThat(testConnection(j.clusterCredentials(), namespace))
                .contains("Jobs can use these credentials", "may keep releases in namespace " + namespace)
                .doesNotContain("warning", "error");
        assertThat(testConnection(reader, namespace))
                .contains(
                        "as system:serviceaccount:" + namespace,
                        "warning",
                        "may not: create, update, delete secrets",
                        "delete leases");
        assertThat(testConnection(system, namespace)).contains("No job can use these credentials", "System");
    }

    private String testConnection(String credentialsId, String namespace) throws IOException {
        return j.post(
                        j.browser(),
                        FORM + "/testConnection",
                        Map.of("credentialsId", credentialsId, "namespace", namespace))
                .getContentAsString();
    }

    @Test
    void theConnectionCheckNeedsAnAdministratorAndAPost() throws Exception {
        Map<String, String> form = Map.of("credentialsId", j.clusterCredentials());
        j.jenkins.setSecurityRealm(j.createDummySecurityRealm());
        j.jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.ADMINISTER)
                .everywhere()
                .to("admin")
                .grant(Jenkins.READ, Item.READ, Item.CONFIGURE)
                .everywhere()
                .to("developer"));
        String check = FORM + "/testConnection";

        assertThat(j.post(as("admin"), check, form).getContentAsString()).contains("Connected to Kubernetes v1.");
        assertThat(j.post(as("developer"), check, form).getStatusCode()).isEqualTo(403);
        assertThat(as("admin")
                        .goTo(check + "?credentialsId=" + form.get("credentialsId"), null)
                        .getWebResponse()
                        .getStatusCode())
                .isIn(404, 405);
    }

    @Test
    void onlyThoseWhoMayConfigureSeeCredentialsAndClusterNames() throws Exception {
        String text = j.secretText("text");
        String login = j.login("user", "password");
        BerthConfiguration.get().setClusters(List.of(new NamedCluster("hidden-cluster")));
        FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
        j.jenkins.setSecurityRealm(j.createDummySecurityRealm());
        j.jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ, Item.READ)
                .everywhere()
                .toAuthenticated()
                .grant(Item.CONFIGURE)
                .onItems(job)
                .to("developer"));
        String step = job.getUrl() + "descriptorByName/" + HelmLikeInstallStep.class.getName();

        assertThat(answer("developer", step + "/fillCredentialsIdItems"))
                .contains(text)
                .doesNotContain(login);
        assertThat(answer("developer", step + "/fillRepositoryCredentialsIdItems"))
                .contains(login)
                .doesNotContain(text);
        assertThat(answer("developer", step + "/autoCompleteKubeCluster?value=h"))
                .contains("hidden-cluster");
        assertThat(answer("developer", FORM + "/fillCredentialsIdItems")).doesNotContain(text);
        assertThat(answer("reader", step + "/fillCredentialsIdItems")).doesNotContain(text);
        assertThat(answer("reader", step + "/fillRepositoryCredentialsIdItems")).doesNotContain(login);
        assertThat(answer("reader", step + "/autoCompleteKubeCluster?value=h")).doesNotContain("hidden-cluster");
        assertThat(answer("reader", step + "/checkKubeCluster?value=x")).doesNotContain("hidden-cluster");
    }

    private String answer(String user, String path) throws Exception {
        WebResponse response = j.post(as(user), path, Map.of());
        assertThat(response.getStatusCode()).isEqualTo(200);
        return response.getContentAsString();
    }

    private JenkinsRule.WebClient as(String user) {
        return j.browser().withBasicCredentials(user);
    }
}
