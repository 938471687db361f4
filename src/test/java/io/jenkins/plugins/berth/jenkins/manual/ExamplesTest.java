package io.jenkins.plugins.berth.jenkins.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;

/** Runs every Pipeline of the README, the manual and the examples directory, unchanged. */
@ExtendWith(SharedJenkins.class)
class ExamplesTest {

    private static final Pattern GROOVY = Pattern.compile("^```groovy\n(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern WHOLE = Pattern.compile("^(pipeline|node)\\b", Pattern.MULTILINE);
    private static final Path PIPELINES = Path.of("examples/pipelines");
    private static final List<String> TESTED_BELOW = List.of("approve", "deploy", "preview");

    private final TestJenkins j;
    private ManualReader reader;

    ExamplesTest(TestJenkins j) {
        this.j = j;
    }

    @BeforeEach
    void setUp(@TempDir Path folder) throws Exception {
        reader = new ManualReader(j, folder);
    }

    @AfterEach
    void tearDown() throws IOException {
        reader.close();
    }

    /** A page's examples run in their order. One that is no whole Jenkinsfile must work inside a declarative one. */
    @TestFactory
    List<DynamicTest> everyExampleRuns() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : Stream.concat(Stream.of(Path.of("README.md")), files(Path.of("docs"), ".md"))
                .toList()) {
            for (MatchResult block :
                    GROOVY.matcher(Files.readString(page)).results().toList()) {
                String example = block.group(1);
                String jenkinsfile = WHOLE.matcher(example).find()
                        ? example
                        : "pipeline { agent any; stages { stage('Example') { steps {\n" + example + "} } } }";
                tests.add(DynamicTest.dynamicTest(
                        page + ": " + example.lines().findFirst().orElseThrow(), () -> reader.run(jenkinsfile)));
            }
        }
        files(PIPELINES, ".Jenkinsfile")
                .filter(file -> TESTED_BELOW.stream().noneMatch(name -> file.endsWith(name + ".Jenkinsfile")))
                .forEach(file ->
                        tests.add(DynamicTest.dynamicTest(file.toString(), () -> reader.run(Files.readString(file)))));
        assertThat(tests).hasSizeGreaterThan(10);
        return tests;
    }

    @Test
    void deploy() throws Exception {
        reader.run(example("deploy"));

        assertThat(pageOf(reader.site.namespace, "shop")).contains("Welcome to the shop");
        assertThat(TestCluster.shared()
                        .client()
                        .apps()
                        .deployments()
                        .inNamespace(reader.site.namespace)
                        .withName("shop")
                        .get()
                        .getSpec()
                        .getTemplate()
                        .getSpec()
                        .getContainers()
                        .get(0)
                        .getImage())
                .isEqualTo("nginx:build-1");
    }

    @Test
    void planApproveDeployAsksOnlyWhenSomethingWouldChange() throws Exception {
        assertThat(JenkinsRule.getLog(reader.run(example("approve"))))
                .containsSubsequence(
                        "Welcome to the shop", "Deploy revision 1 (3 added, 0 changed, 0 removed)?", "Installing");

        assertThat(JenkinsRule.getLog(reader.run(example("approve")))).doesNotContain("Deploy revision", "Upgrading");
    }

    @Test
    void aPreviewPerBranchOfWhichFiveAreKept() throws Exception {
        reader.run(
                """
                node {
                  def shop = [chart: 'charts/shop', kubeCluster: 'staging', set: 'replicas=0']
                  helmLikeInstall(shop + [name: 'shop'])
                  for (n in [1, 2, 3, 4, 5]) { helmLikeInstall(shop + [name: "old-$n", labels: [preview: 'shop']]) }
                }""");

        WorkflowRun build = reader.run(example("preview"));

        String staging = BerthConfiguration.get().getClusters().get(1).getNamespace();
        assertThat(build.getDescription()).isEqualTo("shop-fix-login, revision 1");
        assertThat(pageOf(staging, "shop-fix-login")).contains("Preview of Fix/Login_");
        assertThat(List.of("shop", "old-1", "old-2"))
                .map(name -> pageOf(staging, name).isEmpty())
                .containsExactly(false, true, false);
    }

    private static String pageOf(String namespace, String release) {
        ConfigMap pages = TestCluster.shared()
                .client()
                .configMaps()
                .inNamespace(namespace)
                .withName(release)
                .get();
        return pages == null ? "" : pages.getData().get("index.html");
    }

    private static String example(String name) throws IOException {
        return Files.readString(PIPELINES.resolve(name + ".Jenkinsfile"));
    }

    private static Stream<Path> files(Path folder, String ending) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(ending)).sorted().toList().stream();
        }
    }
}
