package io.jenkins.plugins.berth.jenkins.history;

import static io.jenkins.plugins.berth.jenkins.history.Visitor.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import hudson.model.Item;
import hudson.model.Result;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import org.htmlunit.html.DomElement;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

@ExtendWith(SharedJenkins.class)
class HonestPagesTest {
    private static final String NEVER_READY = "podAnnotations: ['" + TestCluster.SIMULATE + "ready-after': '1h']";

    private final TestJenkins j;
    private final Storefront shop;
    private final Visitor visitor;

    HonestPagesTest(TestJenkins j) throws Exception {
        this.j = j;
        shop = new Storefront(j);
        visitor = new Visitor(j);
    }

    @Test
    void twoJobsWithTheirOwnCredentialsShareOneHistoryAlsoAfterARename() throws Exception {
        Storefront other = new Storefront(j, j.pipeline(""), shop.namespace);
        shop.deploy("[tag: '1.0']");
        other.deploy("[tag: '2.0']");
        shop.job.renameTo(TestCluster.uniqueName());

        for (String page : List.of(
                "helm-releases/", shop.releaseAddress(), other.revision(2).releaseAddress())) {
            Tree listing = visitor.api(page + "api/json?q=" + shop.namespace);
            assertThat(listing.at("totalReleases").number(0)).isEqualTo(1);
            assertThat(listing.at("history").items())
                    .extracting(
                            row -> row.at("status").string(),
                            row -> row.at("job").string(),
                            row -> row.at("images").strings())
                    .containsExactly(
                            tuple("DEPLOYED", other.job.getName(), List.of("shop:2.0")),
                            tuple("SUPERSEDED", shop.job.getName(), List.of("shop:1.0")));
        }

        j.jenkins.setSecurityRealm(j.createDummySecurityRealm());
        j.jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ)
                .everywhere()
                .toAuthenticated()
                .grant(Item.READ)
                .onItems(other.job)
                .to("reader"));
        Tree hidden = new Visitor(j, "reader").api("helm-releases/api/json");
        assertThat(Json.write(hidden.value())).doesNotContain(shop.job.getName());
        assertThat(hidden.at("history").items())
                .extracting(row -> row.at("user").string())
                .containsExactly("ana", "");
    }

    @Test
    void valuesAreShownMaskedToThoseWhoMayInspectAndAChangedSecretShows() throws Exception {
        shop.deploy(
                "[tag: '2.0', password: 'first-word']",
                "[tag: '2.0', password: 'second-word']",
                "[tag: '2.0', password: 'second-word']");
        String changes = shop.releaseAddress() + "changes?from=" + shop.idOf(1) + "&to=" + shop.idOf(2);
        j.jenkins.setSecurityRealm(j.createDummySecurityRealm());
        j.jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ, Item.READ)
                .everywhere()
                .toAuthenticated()
                .grant(ReleasePermissions.INSPECT)
                .everywhere()
                .to("inspector"));
        Visitor inspector = new Visitor(j, "inspector");
        Visitor reader = new Visitor(j, "reader");

        for (String page :
                List.of(shop.revision(1).reportAddress(), shop.revision(1).revisionAddress())) {
            assertThat(texts(inspector.open(page), "#berth-values")).containsExactly("password: '****'\ntag: \"2.0\"");
            assertThat(texts(reader.open(page), "#berth-values")).isEmpty();
        }
        assertThat(reader.api(shop.revision(1).reportAddress() + "api/json")
                        .at("values")
                        .exists())
                .isFalse();
        assertThat(texts(inspector.open(changes), ".berth-fields tr"))
                .containsExactly("password **** (changed)", "stringData.password **** (changed)");
        assertThat(texts(reader.open(changes), ".berth-fields tr"))
                .containsExactly("stringData.password **** (changed)");
        assertThat(texts(
                        reader.open(shop.releaseAddress() + "changes?from=" + shop.idOf(2) + "&to=" + shop.idOf(3)),
                        ".berth-nothing"))
                .containsExactly("The two have the same objects");
        assertThat(inspector.get(changes + "&format=json").getContentAsString()
                        + inspector
                                .get(shop.revision(1).reportAddress() + "manifest.txt")
                                .getContentAsString())
                .doesNotContain("seal", "-word");
    }

    @Test
    void aRevisionByHelmOrOfADeletedBuildOpensFromTheCluster() throws Exception {
        shop.deploy("[greeting: 'One']");
        shop.helm("upgrade", "shop", shop.chart(), "--set", "greeting=Two,password=of-helm");
        visitor.post(shop.releaseAddress() + "refresh", Map.of());
        shop.job.getBuildByNumber(1).delete();

        for (Map.Entry<Integer, String> greeting : Map.of(1, "One", 2, "Two").entrySet()) {
            assertThat(texts(visitor.open(shop.revision(greeting.getKey()).address()), "#berth-unsaved, #berth-open"))
                    .hasSize(2);
            HtmlPage opened = visitor.page(
                    visitor.post(shop.releaseAddress() + "open?id=" + shop.idOf(greeting.getKey()), Map.of()));
            assertThat(texts(opened, "#berth-values, #berth-manifest"))
                    .hasSize(2)
                    .allSatisfy(text -> assertThat(text)
                            .contains("greeting: " + greeting.getValue())
                            .doesNotContain("of-helm"));
        }
    }

    @Test
    void anUndoneFailureShowsOnTheJobAndTheLiveRevisionHasItsOwnManifest() throws Exception {
        shop.deploy("[tag: '1.0']");
        shop.run(
                Result.FAILURE,
                "helmLikeInstall(shop + [values: [tag: '2.0', migrate: true, exitCode: 3], rollbackOnFailure: true])");

        HtmlPage job = visitor.open(shop.job.getUrl());
        assertThat(texts(job, "#berth-releases .berth-badge--good")).isEmpty();
        assertThat(job.getAnchorByText("Last attempt: failed, undone").getHrefAttribute())
                .endsWith(shop.revision(2).reportAddress());
        HtmlPage live = visitor.open(shop.revision(3).address());
        assertThat(texts(live, "#berth-manifest").get(0)).contains("shop:1.0").doesNotContain("shop:2.0");
        assertThat(texts(live, "#berth-undid a")).containsExactly("revision 2");
    }

    @Test
    void aFailureThatWasNotUndoneIsHalfAppliedAndDriftDoesNotBlameOthersForIt() throws Exception {
        shop.deploy("[tag: '1.0']");
        shop.run(
                Result.FAILURE,
                "helmLikeInstall(shop + [values: [tag: '2.0', " + NEVER_READY + "], wait: true, timeout: '1s'])");

        assertThat(texts(visitor.open(shop.releaseAddress()), "#berth-half-applied a"))
                .containsExactly("Revision 2");
        HtmlPage drift = visitor.page(visitor.post(shop.releaseAddress() + "drift", Map.of()));
        assertThat(texts(drift, "#berth-left .berth-line--added")).contains("shop:2.0");
        assertThat(texts(drift, "#berth-diff .berth-nothing")).containsExactly("Nobody else has changed anything");

        shop.editGreeting("Edited");
        drift = visitor.page(visitor.post(shop.releaseAddress() + "drift", Map.of()));
        assertThat(texts(drift, "#berth-diff .berth-line--added")).containsExactly("Edited");
        assertThat(texts(drift, "#berth-diff .berth-editor"))
                .singleElement()
                .asString()
                .startsWith("by fabric8");
    }

    @Test
    void aStepThatFailsBeforeTheEngineRunsHasAPageAndADeployHasARow() throws Exception {
        Files.writeString(
                shop.chart().resolve("values.schema.json"),
                "{\"properties\": {\"replicas\": {\"type\": \"integer\"}}}");
        Files.writeString(shop.chart().resolveSibling("bad.yaml"), "a: [\n");
        WorkflowRun build = shop.run(
                Result.SUCCESS,
                """
                for (def bad in [[valuesFiles: ['missing.yaml']], [valuesFiles: ['bad.yaml']], [secretValues: [a: 'no-such-id']],
                        [credentialsId: 'no-such-cluster'], [values: [replicas: 'two']]]) {
                  try { planRelease(shop + bad) } catch (e) { }
                  try { helmLikeInstall(shop + bad) } catch (e) { }
                }
                """);

        List<DeploymentAction> actions = build.getActions(DeploymentAction.class);
        List<String> causes = List.of("missing.yaml", "bad.yaml:", "no-such-id", "no-such-cluster", "replicas");
        assertThat(actions)
                .hasSize(2 * causes.size())
                .extracting(DeploymentAction::getStatus)
                .containsOnly("REFUSED");
        for (int at = 0; at < actions.size(); at++) {
            HtmlPage page = visitor.open(build.getUrl() + actions.get(at).getUrlName() + "/");
            assertThat(texts(page, "#berth-cause").get(0)).contains(causes.get(at / 2));
            assertThat(texts(page, "h1").get(0).startsWith("Plan")).isEqualTo(at % 2 == 0);
        }
        assertThat(texts(visitor.open(shop.job.getUrl() + "helm-releases/"), "#berth-history .berth-what"))
                .hasSize(causes.size())
                .first()
                .asString()
                .contains("replicas", "integer");
    }

    @Test
    void rollBackIsOfferedForJustTheRevisionsThatTheClusterKeeps() throws Exception {
        shop.run(
                Result.SUCCESS,
                """
                uninstallRelease name: 'never', namespace: shop.namespace, credentialsId: shop.credentialsId, ignoreNotFound: true
                for (def tag in ['1', '2', '3']) { helmLikeInstall(shop + [values: [tag: tag], historyMax: 2]) }
                """);
        assertThat(restorable()).containsExactly("Roll back to revision 2");
        assertThat(texts(visitor.open(shop.job.getUrl() + "helm-releases/"), "#berth-releases tbody tr"))
                .hasSize(1);

        shop.run(
                Result.SUCCESS,
                "uninstallRelease name: 'shop', namespace: shop.namespace, credentialsId: shop.credentialsId, keepHistory: true");

        assertThat(restorable()).containsExactly("Roll back to revision 3", "Roll back to revision 2");
    }

    @Test
    void aPlanAndARollbackThatAreOvertakenSaySoAndTheRollbackCanBePreviewedAgain() throws Exception {
        shop.deploy("[tag: '1']", "[tag: '2']");
        WorkflowRun planned = shop.run(Result.SUCCESS, "planRelease(shop + [values: [tag: '9']])");
        String release = shop.releaseAddress();
        Tree preview = Visitor.json(visitor.post(release + "preview?format=json", Map.of("to", shop.idOf(1))));
        shop.deploy("[tag: '3']");

        String page = visitor.post(
                        release + "rollback",
                        Map.of(
                                "to",
                                shop.idOf(1),
                                "token",
                                preview.at("token").string(),
                                "operation",
                                preview.at("operation").string(),
                                "reason",
                                "too slow"))
                .getWebRequest()
                .getUrl()
                .toString();
        Eventually.holds(
                "the rollback to end", () -> shop.release().entries().get(0).outcome() == Entry.Outcome.REFUSED);

        assertThat(texts(visitor.open(planned.getUrl()), ".berth-summary .berth-badge"))
                .containsExactly("Overtaken");
        HtmlPage refused = visitor.open(page);
        assertThat(texts(refused, "#berth-facts > div")).contains("Back to Revision 1", "Reason too slow");
        HtmlPage again = refused.getHtmlElementById("berth-retry").click();
        assertThat(texts(again, "h1").get(0)).startsWith("Roll back to revision 1");
        assertThat(again.getElementByName("reason").getAttribute("value")).isEqualTo("too slow");
    }

    private List<String> restorable() throws IOException {
        return visitor.open(shop.releaseAddress()).querySelectorAll(".berth-row-actions button").stream()
                .map(button -> ((DomElement) button).getAttribute("aria-label"))
                .toList();
    }
}
