package io.jenkins.plugins.berth.jenkins.chart;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SecretBytes;
import hudson.FilePath;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Result;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.pack.GnuPg;
import io.jenkins.plugins.berth.engine.chart.source.DockerRegistry;
import io.jenkins.plugins.berth.engine.chart.source.Identity;
import io.jenkins.plugins.berth.engine.chart.source.UploadServer;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jenkinsci.plugins.plaincredentials.impl.FileCredentialsImpl;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The chart's steps on a remote agent, with the real GnuPG, registry and API server. */
@ExtendWith(SharedJenkins.class)
class ChartStepsTest {
    private static final Path SHOP = Path.of("cli/src/test/resources/charts/shop");

    private final TestJenkins j;

    @TempDir
    Path folder;

    ChartStepsTest(TestJenkins j) {
        this.j = j;
    }

    private WorkflowJob job(String steps) throws Exception {
        WorkflowJob job = j.pipeline("def release = [name: 'shop', namespace: '"
                + TestCluster.shared().newNamespace() + "', credentialsId: '" + j.clusterCredentials() + "']\nnode('"
                + TestJenkins.AGENT + "') {\n" + steps + "\n}");
        j.copyToWorkspace(SHOP, job, j.agent(), "shop");
        return job;
    }

    private String binaryFile(Path file) throws IOException {
        return j.add(
                j.jenkins,
                new FileCredentialsImpl(
                        CredentialsScope.GLOBAL,
                        UUID.randomUUID().toString(),
                        "",
                        "keys.gpg",
                        SecretBytes.fromRawBytes(Files.readAllBytes(file))));
    }

    @Test
    void aChartIsSignedPublishedAndDeployedByItsDigest() throws Exception {
        Identity identity = Identity.in(folder);
        try (DockerRegistry registry = DockerRegistry.guarded(folder, identity);
                GnuPg gpg = GnuPg.withKey(folder.resolve("gpg"), "Shop Team", "future-default")) {
            WorkflowJob job = job(
                    """
                    def access = [repositoryCredentialsId: '%s', repositoryCaFile: '%s']
                    def registry = access + [repository: 'oci://%s/team']
                    def made = packageChart chart: 'shop', version: '1.4.7', destination: 'dist', signingKeyCredentialsId: '%s', passphraseCredentialsId: '%s'
                    def sent = publishChart(registry + [chart: made.file])
                    echo "again: ${publishChart(registry + [chart: made.file]).uploaded}"
                    def verified = release + access + [verify: true, keyringCredentialsId: '%s']
                    def live = helmLikeInstall(verified + [chart: sent.reference, test: true])
                    echo "same: ${live.ociDigest == sent.digest} ${live.contentDigest == made.contentDigest} ${live.images} ${live.tests} ${made.provenanceFile}"

                    def other = packageChart chart: 'shop', version: '1.4.7', appVersion: '9'
                    catchError(buildResult: 'SUCCESS') { publishChart(registry + [chart: other.file]) }
                    def replaced = publishChart(registry + [chart: other.file, overwrite: true])
                    catchError(buildResult: 'SUCCESS') { helmLikeInstall(verified + [chart: replaced.reference]) }
                    """
                            .formatted(
                                    j.login("me", "hunter2"),
                                    identity.certificateFile(),
                                    registry.address(),
                                    binaryFile(gpg.export("secret.gpg", "--export-secret-keys")),
                                    j.secretText(GnuPg.PASSPHRASE),
                                    binaryFile(gpg.export("public.gpg", "--export"))));

            WorkflowRun build = j.buildAndAssertSuccess(job);

            assertThat(TestJenkins.getLog(build))
                    .contains(
                            "again: false",
                            "is signed by Shop Team",
                            "same: true true [example/shop:3.4] passed dist/shop-1.4.7.tgz.prov",
                            "exists already, with other content",
                            "overwrite: true",
                            "shop-1.4.7.tgz is not signed");
            assertThat(TestJenkins.everythingSavedOf(build)).doesNotContain("hunter2", GnuPg.PASSPHRASE);
            assertThat(j.agent().getWorkspaceFor(job).list("**/*", "shop/**"))
                    .extracting(FilePath::getName)
                    .containsExactlyInAnyOrder("shop-1.4.7.tgz", "shop-1.4.7.tgz", "shop-1.4.7.tgz.prov");
            assertThat(j.reloaded(build).getActions(PublishedChartAction.class)).hasSize(2);
            assertThat(j.browser().getPage(build).asNormalizedText())
                    .contains("Published the chart shop 1.4.7", "/team/shop:1.4.7@sha256:");
        }
    }

    @Test
    void lintingAndRenderingNeedNoCluster() throws Exception {
        WorkflowRun build = j.buildAndAssertStatus(
                Result.FAILURE,
                job(
                        """
                def found = lintChart chart: 'shop', values: [greetnig: 'hi'], strict: true
                echo "advice: ${found.findings.findAll { it.severity == 'advice' }*.message}"
                echo renderChart(name: 'web', chart: 'shop', namespace: 'prod', values: [greeting: 'moin'])
                echo "files: ${renderChart(name: 'web', chart: 'shop', outputDir: 'out', skipTests: true)}"
                writeFile file: 'shop/templates/broken.yaml', text: '\\n{{ .Values.a.b }}'
                try {
                    lintChart chart: 'shop', junitFile: 'reports/lint.xml'
                } finally {
                    echo readFile('reports/lint.xml')
                }
                """));

        assertThat(TestJenkins.getLog(build))
                .contains(
                        "no template reads greetnig; did you mean greeting?",
                        "# Source: shop/templates/app.yaml",
                        "moin",
                        "files: [out/shop/templates/app.yaml]",
                        "<failure message=\"[ERROR] templates/broken.yaml:2: ",
                        "ERROR: linting failed for shop");
    }

    @Test
    void aFailingTestFailsItsStepAndUndoesItsDeploy() throws Exception {
        WorkflowRun build = j.buildAndAssertStatus(
                Result.FAILURE,
                job(
                        """
                def failing = release + [chart: 'shop', values: [check: ['exit-code': '1']]]
                helmLikeInstall(release + [chart: 'shop'])
                echo "results: ${testRelease(release).results*.passed}"
                catchError(buildResult: 'SUCCESS') { helmLikeInstall(failing + [test: true, rollbackOnFailure: true]) }
                echo "now: ${releaseStatus(release).description}"
                helmLikeInstall(failing)
                try {
                    testRelease(release + [junitFile: 'tests.xml'])
                } finally {
                    echo readFile('tests.xml')
                }
                """));

        assertThat(TestJenkins.getLog(build))
                .contains(
                        "results: [true]", "now: Rollback to 1", "name=\"shop-check\"", "<failure", "checked the shop");
    }

    @Test
    void freestyleStepsHandTheArchiveOnInAVariable() throws Exception {
        try (UploadServer museum = new UploadServer()) {
            PublishChartStep publish = new PublishChartStep("$BERTH_CHART_FILE", museum.url("/api/team/charts"));
            publish.repositoryCredentialsId = j.login("me", "hunter2");
            FreeStyleProject job = j.createFreeStyleProject();
            job.getBuildersList()
                    .addAll(List.of(
                            new LintChartBuilder(new LintChartStep("db")),
                            new PackageChartBuilder(new PackageChartStep("db")),
                            new PublishChartBuilder(publish)));
            j.copyToWorkspace(ChartFiles.named("db").writeIn(folder), job, j.jenkins, "db");
            job.setAssignedNode(j.jenkins);

            FreeStyleBuild build = j.buildAndAssertSuccess(job);

            assertThat(museum.files()).containsOnlyKeys("/team/charts/db-1.0.0.tgz");
            assertThat(build.getAction(PublishedChartAction.class).getReference())
                    .startsWith(museum.url("/team/charts/db-1.0.0.tgz#sha256="));
        }
    }
}
