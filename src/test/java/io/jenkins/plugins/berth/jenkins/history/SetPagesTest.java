package io.jenkins.plugins.berth.jenkins.history;

import static io.jenkins.plugins.berth.jenkins.history.Themes.look;
import static io.jenkins.plugins.berth.jenkins.history.Visitor.texts;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.Status;
import io.jenkins.plugins.berth.engine.release.history.Timeline;
import io.jenkins.plugins.berth.engine.release.history.Timelines;
import io.jenkins.plugins.berth.engine.set.SetGraph;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.set.SetAction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;

/** The members of a set are deployments like any other, and the build's page draws them. */
@ExtendWith(SharedJenkins.class)
class SetPagesTest {
    private static final String SET = "def set = shop.subMap(['namespace', 'credentialsId']) + [wait: true]\n";

    private final TestJenkins j;
    private final Storefront shop;
    private final Visitor visitor;

    SetPagesTest(TestJenkins j) throws Exception {
        this.j = j;
        shop = new Storefront(j);
        visitor = new Visitor(j);
    }

    @Test
    void membersHaveValuesAndHealthAlsoIfHelmDeployedThem() throws Exception {
        shop.helm("install", "db", shop.chart());
        releases("name: db", "name: api, values: [{greeting: Hello, password: sesame}]");

        WorkflowRun build = deploy(Result.SUCCESS, "");

        assertThat(build.getAction(SetAction.class).getSummary()).isEqualTo("1 done, 1 unchanged");
        assertThat(List.of(release("db"), release("api")))
                .allMatch(release -> release.health().status() == Status.READY);
        assertThat(release("api").current().savedContent().orElseThrow().values())
                .contains("greeting: Hello", "****");
        assertThat(TestJenkins.everythingSavedOf(build)).doesNotContain("sesame");
        HtmlPage unchanged = visitor.open(build.getUrl()).getAnchorByText("db").click();
        assertThat(unchanged.getUrl().toString()).endsWith(release("db").address());
    }

    @Test
    void aSetThatFailsEarlyHasARowAndAPageUntilItNextGetsToItsMembers() throws Exception {
        Files.writeString(helmfile(), "releases: [{name: db, chart: ./shop, wiat: true}]");

        WorkflowRun build = shop.run(
                Result.SUCCESS,
                SET
                        + """
                for (def bad in [[:], [file: 'absent.yaml'], [credentialsId: 'unknown']]) {
                  try { planReleaseSet(set + bad) } catch (e) { }
                  try { deployReleaseSet(set + bad) } catch (e) { }
                }
                """);

        List<DeploymentAction> pages = build.getActions(DeploymentAction.class);
        assertThat(pages).hasSize(6);
        for (int at = 0; at < pages.size(); at++) {
            assertThat(texts(visitor.open(build.getUrl() + pages.get(at).getUrlName() + "/"), "#berth-cause"))
                    .singleElement()
                    .asString()
                    .contains(List.of("wiat", "absent.yaml", "unknown").get(at / 2));
        }
        assertThat(texts(board(), "#berth-history tbody tr")).hasSize(3).allMatch(row -> row.contains("Refused"));
        assertThat(texts(board(), "#berth-board tbody th")).containsExactly("helmfile");

        releases("name: db");
        deploy(Result.SUCCESS, "");
        assertThat(texts(board(), "#berth-board tbody th")).containsExactly("db");
        assertThat(texts(board(), "#berth-releases tbody tr")).hasSize(1);
        assertThat(texts(board(), "#berth-history tbody tr")).hasSize(4);
    }

    @Test
    void aRefusedMemberIsMarkedUntilTheSetFindsItAsItShouldBe() throws Exception {
        releases("name: db", "name: api");
        deploy(Result.SUCCESS, "");
        releases("name: db, values: [{tag: '2'}]", "name: api, values: [absent.yaml]");

        WorkflowRun build = deploy(Result.FAILURE, "");

        assertThat(build.getAction(SetAction.class).getSummary()).isEqualTo("1 failed, 1 not started");
        assertThat(texts(board(), ".berth-cell-failure"))
                .singleElement()
                .asString()
                .contains("Refused", "absent.yaml");

        releases("name: db", "name: api");
        deploy(Result.SUCCESS, "");
        assertThat(texts(board(), ".berth-cell-failure, .berth-attempt")).isEmpty();
        assertThat(release("api").entries())
                .extracting(Entry::outcome)
                .containsExactly(Entry.Outcome.REFUSED, Entry.Outcome.SUCCEEDED);
    }

    @Test
    void aBoundSecretInAHooksComplaintReachesNoPage() throws Exception {
        releases("name: db, hooks: [{events: [presync], command: sh, args: [-c, 'echo denied $TOKEN >&2; exit 1']}]");
        j.copyToWorkspace(helmfile().getParent(), shop.job, j.agent(), "project");

        WorkflowRun build = shop.run(
                Result.FAILURE,
                SET + "node('" + TestJenkins.AGENT
                        + "') { dir('project') { withCredentials([string(variable: 'TOKEN', credentialsId: '"
                        + j.secretText("open-sesame") + "')]) { deployReleaseSet(set) } } }");

        assertThat(release("db").failure().description()).contains("denied ****");
        assertThat(TestJenkins.everythingSavedOf(build)).doesNotContain("open-sesame");
    }

    @Test
    void theGraphShowsEachStateInTheDarkAndOnAPhone(@TempDir Path folder) throws Exception {
        releases("name: config", "name: db", "name: legacy");
        deploy(Result.SUCCESS, "");
        releases(
                "name: config",
                "name: legacy, installed: false",
                "name: db, values: [{tag: '2'}]",
                "name: cache-with-a-name-that-is-too-long-for-its-box, needs: [config]",
                "name: api, needs: [db, cache-with-a-name-that-is-too-long-for-its-box], values: [{migrate: true, exitCode: 3}]",
                "name: web, needs: [api, config]");
        WorkflowRun undone = deploy(Result.FAILURE, "rollbackOnFailure: true");

        assertThat(release("legacy").entries())
                .extracting(Entry::title)
                .containsExactly("Rollback", "Uninstall", "Install");
        assertThat(release("db").entries()).extracting(Entry::title).containsExactly("Rollback", "Upgrade", "Install");
        assertThat(release("cache-with-a-name-that-is-too-long-for-its-box").entries())
                .extracting(Entry::title)
                .containsExactly("Uninstall", "Install");
        assertThat(List.of(release("legacy"), release("db")))
                .allMatch(release -> release.health().status() == Status.READY);

        releases(IntStream.range(0, 50)
                .mapToObj(n -> "name: service-" + n + (n == 0 ? "" : ", needs: [service-" + (n - 1) / 7 + "]")
                        + (n == 2 ? ", values: [{migrate: true, exitCode: 3}]" : ""))
                .toArray(String[]::new));
        WorkflowRun many = deploy(Result.FAILURE, "concurrency: 1");

        try (Chromium browser = new Chromium(folder)) {
            for (String screen : List.of("", "-phone")) {
                browser.driver.get(j.getURL() + many.getUrl());
                assertThat(browser.driver.findElements(By.cssSelector(".berth-graph-box")))
                        .hasSize(50);
                assertThat(browser.driver.findElements(By.cssSelector("#tasks a[href*=deployment-], .berth-summary")))
                        .isEmpty();
                assertThat(browser.texts(".berth-set-failure"))
                        .singleElement()
                        .asString()
                        .startsWith("service-2: ")
                        .contains("exit code 3");
                assertThat(
                                browser.driver.executeScript(
                                        "return [...document.querySelectorAll('.berth-graph-name')].some((name) => name.scrollWidth > name.clientWidth)"))
                        .as("a name is cut off")
                        .isEqualTo(false);
                look(browser, "set-of-50" + screen);

                browser.driver.get(j.getURL() + undone.getUrl());
                assertThat(browser.driver.findElements(By.cssSelector(".berth-graph .berth-badge")))
                        .extracting(badge -> badge.getDomProperty("textContent"))
                        .containsExactlyInAnyOrder("unchanged", "undone", "undone", "undone", "failed", "not started");
                Rectangle graph = browser.find(".berth-graph").getRect();
                assertThat(graph.x + graph.width).isLessThanOrEqualTo(screen.isEmpty() ? 1280 : Chromium.PHONE_WIDTH);
                assertThat(graph.width).as("room for a whole box").isGreaterThanOrEqualTo(SetGraph.BOX_WIDTH);
                look(browser, "set-build" + screen);

                browser.follow(browser.driver.findElement(By.cssSelector("#main-panel a[href^=set-]")));
                look(browser, "set" + screen);
                browser.errors();
                browser.leave(() -> browser.find(".berth-graph-box--bad a").sendKeys(Keys.ENTER));
                assertThat(browser.find("#berth-cause").getText()).contains("exit code 3");
                assertThat(browser.errors()).isEmpty();
                browser.showAsPhone();
            }
        }
    }

    private WorkflowRun deploy(Result expected, String arguments) throws Exception {
        return shop.run(expected, SET + "deployReleaseSet(set + [" + (arguments.isEmpty() ? ":" : arguments) + "])");
    }

    private void releases(String... releases) throws IOException {
        Files.writeString(
                helmfile(),
                Stream.of(releases)
                        .map(keys -> "  - {chart: ./shop, " + keys + "}\n")
                        .collect(Collectors.joining("", "releases:\n", "")));
    }

    private Path helmfile() {
        return shop.chart().resolveSibling("helmfile.yaml");
    }

    private HtmlPage board() throws IOException {
        return visitor.open(shop.job.getUrl() + "helm-releases/");
    }

    private Timeline release(String name) {
        return Timelines.of(List.of(Histories.viewOf(shop.job))).all().stream()
                .filter(release -> release.release().name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
