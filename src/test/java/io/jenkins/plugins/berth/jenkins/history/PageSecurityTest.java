package io.jenkins.plugins.berth.jenkins.history;

import static io.jenkins.plugins.berth.jenkins.history.Visitor.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Result;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.HookRun;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.ReleaseHistory;
import io.jenkins.plugins.berth.engine.release.history.Results;
import io.jenkins.plugins.berth.engine.release.history.Row;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.File;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.htmlunit.WebResponse;
import org.htmlunit.html.DomElement;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedJenkins.class)
class PageSecurityTest {
    private static final String MARKUP = "\"'><marquee id=injected>loud</marquee>";

    private final TestJenkins j;
    private final Visitor visitor;

    PageSecurityTest(TestJenkins j) {
        this.j = j;
        visitor = new Visitor(j);
    }

    @Test
    void noSecretIsKeptOrShown() throws Exception {
        Storefront shop = new Storefront(j);
        WorkflowRun build = shop.run(
                Result.SUCCESS,
                """
                def secretly = { id, password -> shop + [secretValues: [greeting: id], values: [migrate: true, password: password]] }
                helmLikeInstall(secretly('%s', 'first-' + 'password'))
                helmLikeInstall(secretly('%s', 'second-' + 'password'))
                """
                        .formatted(j.secretText("first-s3cret"), j.secretText("second-s3cret")));
        assertThat(shop.settings()).containsEntry("greeting", "second-s3cret");
        shop.editGreeting("edited");

        List<String> shown = new ArrayList<>();
        String release = shop.releaseAddress();
        Map<String, String> pair = Map.of("from", shop.idOf(2), "to", shop.idOf(1));
        for (String question : List.of("drift", "compare", "preview")) {
            for (String format : List.of("", "json", "text")) {
                String answer = visitor.post(release + question + "?format=" + format, pair)
                        .getContentAsString();
                assertThat(answer).as(question).contains("data.greeting", "****");
                shown.add(answer);
            }
        }
        for (String page : List.of("", "api/json", "diff.txt", "manifest.txt")) {
            shown.add(visitor.get(shop.revision(2).reportAddress() + page).getContentAsString());
        }
        for (String page : List.of(
                release,
                release + "api/json",
                release + "last-drift",
                shop.revision(2).revisionAddress(),
                build.getUrl() + "api/json?depth=3")) {
            shown.add(visitor.get(page).getContentAsString());
        }
        shown.add(Files.readString(build.getRootDir().toPath().resolve("build.xml"))
                .replaceAll("(?s)<script>.*</script>", ""));
        for (File folder : List.of(shop.job.getRootDir(), build.getRootDir())) {
            try (Stream<Path> files = Files.walk(folder.toPath().resolve("berth"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    shown.add(Files.readString(file));
                }
            }
        }

        assertThat(String.join("\n", shown))
                .contains("The shop says: ****", "migrating for ****")
                .doesNotContain(
                        "s3cret",
                        "first-password",
                        "second-password",
                        TestCluster.shared().token())
                .doesNotContain(Base64.getEncoder().encodeToString("second-password".getBytes(UTF_8)));
    }

    @Test
    void markupShowsAsTextAndNoPageHasInlineScriptOrStyle() throws Exception {
        FreeStyleProject job = j.createFreeStyleProject();
        job.setDisplayName("x" + MARKUP);
        ClusterChoice cluster = new ClusterChoice(MARKUP, "", "", "", "");
        FreeStyleBuild build = j.buildAndAssertSuccess(job);
        Provenance by = new Provenance(MARKUP, MARKUP, "javascript:loud()", MARKUP);
        DeploymentRecords.add(build, "one", cluster, fullOfMarkup(1, "a"), by);
        String report = DeploymentRecords.add(build, "two", cluster, fullOfMarkup(2, MARKUP), by);
        ReleaseHistory history = Histories.of(job).releases().get(0);
        String release = Histories.viewOf(job).current(history).releaseAddress();
        String search = "?q=" + URLEncoder.encode(MARKUP, UTF_8);
        visitor.post(release + "refresh", Map.of());

        for (String address : List.of(
                job.getUrl(),
                build.getUrl(),
                report,
                release + search,
                release + "changes?from=" + history.entries().get(1).id() + "&to="
                        + history.entries().get(0).id(),
                job.getUrl() + "helm-releases/" + search,
                "helm-releases/" + search)) {
            HtmlPage page = visitor.open(address);
            assertThat(texts(page, "marquee, a[href^=javascript]")).as(address).isEmpty();
            assertThat(texts(page, ".berth-summary, .berth-table, .berth-section")
                            .toString())
                    .as(address)
                    .contains(MARKUP);
            assertThat(texts(page, "#main-panel script:not([src]), [class*=berth-] [style]:not(svg *):not(svg)"))
                    .as(address)
                    .isEmpty();
            assertThat(page.querySelectorAll("#main-panel *"))
                    .flatMap(
                            element -> ((DomElement) element).getAttributesMap().keySet())
                    .noneMatch(attribute -> attribute.startsWith("on"));
        }
        WebResponse refusal = visitor.get(release + "changes?from=" + URLEncoder.encode(MARKUP, UTF_8));
        assertThat(refusal.getStatusCode()).isEqualTo(409);
        assertThat(refusal.getContentAsString()).contains("&lt;marquee").doesNotContain("<marquee");
        for (String file : List.of("diff.txt", "manifest.txt")) {
            WebResponse text = visitor.get(report + file);
            assertThat(text.getContentType()).isEqualTo("text/plain");
            assertThat(text.getResponseHeaderValue("X-Content-Type-Options")).isEqualTo("nosniff");
        }
    }

    @Test
    void aKubeconfigMakesTheControllerNeitherRunAProgramNorReadAFile(@TempDir Path folder) throws Exception {
        Path marker = folder.resolve("marker");
        Path token =
                Files.writeString(folder.resolve("token"), TestCluster.shared().token());
        Map<String, String> users = Map.of(
                "exec",
                        "{exec: {apiVersion: client.authentication.k8s.io/v1, command: touch, args: ['" + marker
                                + "']}}",
                "token file", "{tokenFile: '" + token + "'}");

        for (Map.Entry<String, String> user : users.entrySet()) {
            String kubeconfig =
                    """
                    current-context: it
                    contexts: [{name: it, context: {cluster: it, user: it}}]
                    clusters: [{name: it, cluster: {server: '%s', insecure-skip-tls-verify: true}}]
                    users: [{name: it, user: %s}]
                    """
                            .formatted(TestCluster.shared().server(), user.getValue());
            FreeStyleProject job = j.createFreeStyleProject();
            MadeUpBuilds.add(
                    j,
                    job,
                    new ClusterChoice("", j.secretFile(kubeconfig), "", "", ""),
                    Results.deployed(Results.SHOP, 1));
            Row row = Histories.viewOf(job).current(Histories.of(job).releases().get(0));
            Map<String, String> form = Map.of(
                    "from", row.entry().id(), "to", row.entry().id(), "token", "t", "operation", "o", "format", "json");

            for (String question : List.of("drift", "compare", "preview")) {
                assertThat(Visitor.json(visitor.post(row.releaseAddress() + question, form))
                                .at("problem")
                                .string())
                        .contains(user.getKey());
            }
            visitor.post(row.releaseAddress() + "rollback", form);
            Eventually.holds(
                    "the rollback to fail",
                    () -> Histories.of(job).releases().get(0).entries().get(0).outcome() == Entry.Outcome.FAILED);
            assertThat(texts(visitor.page(visitor.post(row.releaseAddress() + "refresh", Map.of())), ".berth-problem"))
                    .singleElement()
                    .asString()
                    .contains(user.getKey());
        }
        assertThat(marker).doesNotExist();
    }

    private static Deployment fullOfMarkup(int number, String value) {
        ObjectId object = new ObjectId("v1", MARKUP, MARKUP, MARKUP);
        Revision revision = new Revision(
                Results.SHOP,
                number,
                RevisionStatus.DEPLOYED,
                Instant.ofEpochSecond(number),
                MARKUP,
                MARKUP,
                MARKUP,
                MARKUP,
                Provenance.UNKNOWN);
        return new Deployment(
                Results.SHOP,
                Deployment.Action.UPGRADE,
                Deployment.Outcome.SUCCEEDED,
                revision,
                null,
                Yaml.write(Map.of(
                        "apiVersion",
                        "v1",
                        "kind",
                        "ConfigMap",
                        "metadata",
                        Map.of("name", "shop"),
                        "data",
                        Map.of(MARKUP, value))),
                new ReleaseDiff(List.of(new ObjectChange(
                        object, ObjectChange.Type.CHANGED, List.of(new FieldChange(MARKUP, MARKUP, MARKUP))))),
                List.of(new ObjectStatus(object, ObjectStatus.State.FAILED, MARKUP)),
                List.of(object),
                List.of(new HookRun(MARKUP, object, false, Instant.EPOCH, Instant.EPOCH, MARKUP)),
                MARKUP,
                MARKUP,
                null);
    }
}
