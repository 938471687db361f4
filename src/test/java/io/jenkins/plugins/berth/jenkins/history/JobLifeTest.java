package io.jenkins.plugins.berth.jenkins.history;

import static io.jenkins.plugins.berth.jenkins.history.MadeUpBuilds.PRODUCTION;
import static io.jenkins.plugins.berth.jenkins.history.Visitor.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.FilePath;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Items;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.history.Results;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedJenkins.class)
class JobLifeTest {
    private final TestJenkins j;
    private final Visitor visitor;

    JobLifeTest(TestJenkins j) {
        this.j = j;
        visitor = new Visitor(j);
    }

    @Test
    void aThousandDeploymentsAreListedWithoutLoadingABuild() throws Exception {
        FreeStyleProject job = MadeUpBuilds.jobWith(j, 1_000);
        String history = job.getUrl() + "helm-releases/";
        String release = Histories.viewOf(job)
                .current(Histories.of(job).releases().get(0))
                .releaseAddress();

        assertThat(texts(
                        visitor.open("helm-releases/?q=1.0.777+" + job.getName()),
                        "#berth-history tbody td:nth-child(2)"))
                .containsExactly("777");
        assertThat(job._getRuns().getLoadedBuilds()).isEmpty();

        // To route any address below a job, Jenkins itself loads the last successful build.
        assertThat(visitor.get(job.getUrl() + "no-such-page").getStatusCode()).isEqualTo(404);
        Set<Integer> routing = Set.copyOf(job._getRuns().getLoadedBuilds().keySet());
        assertThat(routing).hasSizeLessThan(2);
        assertThat(texts(visitor.open(history), ".berth-pager span")).containsExactly("1–25 of 1000");
        assertThat(texts(visitor.open(release + "?page=40"), "#berth-history tbody td:first-child"))
                .hasSize(25)
                .endsWith("2", "1");
        assertThat(visitor.api(history + "api/json?page=2")
                        .at("history")
                        .items()
                        .get(0)
                        .at("revision")
                        .number(0))
                .isEqualTo(975);
        assertThat(job._getRuns().getLoadedBuilds().keySet()).isSubsetOf(routing);

        visitor.open(job.getUrl() + "500/");
        assertThat(job._getRuns().getLoadedBuilds())
                .as("a build that is opened does count")
                .containsKey(500);
        job.delete();
    }

    @Test
    void theHistoryOutlivesBuildsFollowsItsJobAndEndsWithIt() throws Exception {
        ReleaseId release = new ReleaseId("prod", TestCluster.uniqueName());
        FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
        assertThat(texts(visitor.open(job.getUrl()), "#tasks a")).doesNotContain("Releases");
        FreeStyleBuild first = MadeUpBuilds.add(j, job, PRODUCTION, Results.deployed(release, 1));
        MadeUpBuilds.add(j, job, PRODUCTION, Results.deployed(release, 2));
        assertThat(texts(visitor.open(job.getUrl()), "#tasks a")).contains("Releases");

        first.delete();
        job.renameTo(TestCluster.uniqueName());
        Folder folder = j.createProject(Folder.class, TestCluster.uniqueName());
        Items.move(job, folder);
        j.jenkins.copy((hudson.model.TopLevelItem) job, TestCluster.uniqueName());

        HtmlPage overview = visitor.open("helm-releases/?q=" + release.name());
        String name = job.getFullDisplayName();
        assertThat(texts(overview, "#berth-history tbody td:last-child"))
                .containsExactly("#2 " + name, "#1 (deleted) " + name);
        String report = overview.getAnchorByText("Upgrade").getHrefAttribute();
        assertThat(texts(visitor.open(report), "#berth-notes")).containsExactly("Open the shop.");

        folder.delete();

        assertThat(texts(visitor.open("helm-releases/?q=" + release.name()), ".jenkins-notice"))
                .containsExactly("Nothing matches Show everything");
    }

    @Test
    void theRecordsOfFormatOneStillOpen() throws Exception {
        File folder = new File(j.jenkins.getRootDir(), "jobs/" + TestCluster.uniqueName());
        new FilePath(new File("src/test/resources/history/format-1")).copyRecursiveTo(new FilePath(folder));
        FreeStyleProject job = (FreeStyleProject) Items.load(j.jenkins, folder);
        j.jenkins.putItem(job);

        assertThat(texts(visitor.open(job.getUrl() + "2/"), ".berth-summary"))
                .containsExactly(
                        "Plan prod/shop Planned eu-west revision 2 shop 1.3.1 1 changed",
                        "Upgrade prod/shop Succeeded eu-west revision 2 shop 1.3.1 1 changed");
        List<Tree> history = visitor.api(job.getUrl() + "helm-releases/api/json")
                .at("history")
                .items();
        List<String> reports = history.stream()
                .flatMap(row -> row.at("url").nonEmptyString().stream())
                .toList();
        assertThat(history).hasSize(8);
        assertThat(reports).hasSize(7);
        for (String report : reports) {
            // The revision that undid a failure has no diff of its own, and links to that failure.
            String content = report.contains("/revision?") ? "#berth-undid" : ".berth-line";
            assertThat(texts(visitor.open(report), content)).as(report).isNotEmpty();
        }
    }

    @Test
    void aRecordThatIsDamagedOrGoneSaysSo() throws Exception {
        FreeStyleBuild build =
                MadeUpBuilds.add(j, j.createFreeStyleProject(), PRODUCTION, Results.deployed(Results.SHOP, 1));
        String page = build.getUrl() + build.getAction(DeploymentAction.class).getUrlName() + "/";
        Path report =
                new File(build.getRootDir(), "berth").listFiles((folder, name) -> name.endsWith(".json"))[0].toPath();

        Files.writeString(report, "{\"format\": 1, \"cont");
        assertThat(texts(visitor.open(page), ".jenkins-notice").get(0)).contains(report.getFileName() + " is damaged");

        Files.delete(report);
        assertThat(texts(visitor.open(page), ".jenkins-notice").get(0)).contains("no longer beside the build");
    }
}
