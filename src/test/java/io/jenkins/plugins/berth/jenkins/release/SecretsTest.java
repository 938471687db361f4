package io.jenkins.plugins.berth.jenkins.release;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.FilePath;
import hudson.util.DirScanner;
import hudson.util.io.ArchiverFactory;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedJenkins.class)
class SecretsTest {
    private final TestJenkins j;
    private final Shop shop;

    SecretsTest(TestJenkins j) throws IOException {
        this.j = j;
        shop = new Shop(j);
    }

    @Test
    void secretValuesReachTheClusterAndNothingThatJenkinsKeepsOrShows() throws Exception {
        List<String> secrets = List.of("first-s3cret,a=b", "second-s3cret", "third-s3cret", "bound-s3cret");
        WorkflowRun build = j.buildAndAssertSuccess(shop.onAgent(
                """
                def secretly = { id -> shop + [secretValues: [message: id, db: [password: id]]] }
                echo "${helmLikeInstall(secretly('%s'))}"
                echo "${planRelease(secretly('%s'))}"
                echo "${helmLikeInstall(secretly('%s'))}"
                echo "${releaseStatus(release)}"
                withCredentials([string(credentialsId: '%s', variable: 'BOUND')]) {
                    helmLikeInstall(shop + [values: [message: env.BOUND]])
                }
                echo "${rollbackRelease(release + [revision: 1])}"
                """
                        .formatted(
                                j.secretText(secrets.get(0)),
                                j.secretFile(secrets.get(1)),
                                j.login("user", secrets.get(2)),
                                j.secretText(secrets.get(3)))));

        assertThat(shop.settings())
                .containsEntry("message", secrets.get(0))
                .containsEntry("values", "{\"db\":{\"password\":\"" + secrets.get(0) + "\"}}");
        String api = j.browser()
                .goTo(build.getUrl() + "api/json?depth=5", "application/json")
                .getWebResponse()
                .getContentAsString();
        assertThat(TestJenkins.everythingSavedOf(build) + api)
                .contains("The shop says")
                .doesNotContain(secrets)
                .doesNotContain(shop.cluster.token());
    }

    @Test
    void aRunningBuildsSavedStateHoldsNoSecret() throws Exception {
        WorkflowRun build =
                j.begin(shop.onAgent("helmLikeInstall(shop + [values: [gated: true], secretValues: [message: '"
                        + j.secretText("in-flight-s3cret") + "']])"));
        shop.awaitGate();

        assertThat(Files.readString(build.getRootDir().toPath().resolve("program.dat"), StandardCharsets.ISO_8859_1))
                .contains(HelmLikeInstallStep.class.getName())
                .doesNotContain("in-flight-s3cret", shop.cluster.token());
        shop.keepGateOpenFor(build);
    }

    @Test
    void aRepositorysPasswordGoesToTheRepositoryOnly() throws Exception {
        String password = "repository-s3cret";
        try (WebServer repository = WebServer.start()) {
            repository.serve("/shop.tgz", archiveOfChart());

            WorkflowRun build = j.buildAndAssertSuccess(
                    shop.onAgent("helmLikeInstall(shop + [chart: '" + repository.url("/shop.tgz")
                            + "', repositoryCredentialsId: '" + j.login("ana", password) + "'])"));

            String login = Base64.getEncoder().encodeToString(("ana:" + password).getBytes(StandardCharsets.UTF_8));
            assertThat(repository.authorizations()).contains("Basic " + login);
            assertThat(shop.history()).containsExactly("shop 1 deployed");
            assertThat(TestJenkins.everythingSavedOf(build)).doesNotContain(password, login);
        }
    }

    @Test
    void yamlThatNamesAClassIsInert(@TempDir Path folder) throws Exception {
        Path marker = folder.resolve("marker");
        String yaml = "message: !!java.io.FileOutputStream [\"" + marker + "\"]";

        WorkflowRun build = j.buildAndAssertSuccess(shop.onBuiltInNode(
                """
                writeFile file: 'class.yaml', text: '%s'
                catchError(buildResult: null) { helmLikeInstall(shop + [valuesFiles: ['class.yaml']]) }
                catchError(buildResult: null) { helmLikeInstall(shop + [credentialsId: '%s']) }
                """
                        .formatted(yaml, j.secretText(yaml))));
        j.post(
                j.browser(),
                "descriptorByName/" + HelmLikeInstallStep.class.getName() + "/checkValues",
                Map.of("value", yaml));

        assertThat(marker).doesNotExist();
        j.assertLogContains("kubeconfig", build);
    }

    @Test
    void markupInNotesShowsAsTextInTheConsole() throws Exception {
        WorkflowRun build =
                j.buildAndAssertSuccess(shop.onAgent("helmLikeInstall(shop + [values: [message: '<i>loud</i>']])"));

        String page = j.browser().getPage(build, "console").getWebResponse().getContentAsString();

        assertThat(page).contains("The shop says: &lt;i").doesNotContain("<i>loud");
    }

    private static byte[] archiveOfChart() throws IOException, InterruptedException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        new FilePath(Shop.CHART.toFile()).archive(ArchiverFactory.TARGZ, archive, new DirScanner.Full());
        return archive.toByteArray();
    }
}
