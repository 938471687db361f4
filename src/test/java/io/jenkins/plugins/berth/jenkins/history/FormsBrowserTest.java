package io.jenkins.plugins.berth.jenkins.history;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import io.jenkins.plugins.berth.jenkins.cluster.NamedCluster;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;

/** Fills the forms in as a person does. Leaves its screenshots in {@code target/screenshots}. */
@ExtendWith(SharedJenkins.class)
class FormsBrowserTest {

    private static final Map<String, String> TYPED = Map.of(
            "name", "shop",
            "chart", "charts/shop",
            "values", "# pinned\ntag: 1.30\nzip: 01234\n---\nword: pa$$word ${NOWHERE}\n",
            "secretValues", "database.password: shop-db",
            "timeout", "30");

    @Test
    void aNewStepIsCheckedInlineAndSavedAsTyped(TestJenkins j, @TempDir Path folder) throws Exception {
        FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
        String credentials = j.secretText("token");
        try (Chromium browser = new Chromium(folder)) {
            browser.driver.get(job.getAbsoluteUrl() + "configure");
            click(browser, "//button[contains(., 'Add build step')]");
            click(browser, "//button[contains(., 'Install or upgrade a Helm chart')]");
            browser.await("the fields", () -> field(browser, "values").isDisplayed());
            awaitFirstChecks(browser);
            TYPED.forEach((name, text) -> field(browser, name).sendKeys(text, Keys.TAB));
            browser.await("the credentials", () -> {
                WebElement menu = field(browser, "credentialsId");
                centre(browser, menu);
                menu.findElement(By.cssSelector("[value=" + credentials + "]")).click();
                return true;
            });
            awaitTexts(
                    browser,
                    "1.30 is a number",
                    "${NOWHERE} is no saved parameter",
                    "path=credentials-id",
                    "with a unit");
            assertThat(browser.driver.findElements(By.name("_.plan"))).isEmpty();
            show(browser, field(browser, "valuesFiles"), "form-checks");
            browser.follow(browser.find("button[name=Submit]"));

            job.doReload();
            browser.driver.get(job.getAbsoluteUrl() + "configure");

            TYPED.forEach((name, text) ->
                    assertThat(field(browser, name).getDomProperty("value")).isEqualTo(text));
            browser.await(
                    "the credentials",
                    () -> credentials.equals(field(browser, "credentialsId").getDomProperty("value")));
            show(browser, field(browser, "chart"), "form");
        }
    }

    @Test
    void theSnippetGeneratorWritesWhatItsFormHolds(TestJenkins j, @TempDir Path folder) throws Exception {
        try (Chromium browser = new Chromium(folder)) {
            browser.driver.get(j.getURL() + "pipeline-syntax/");
            click(browser, "//option[starts-with(., 'helmLikeInstall:')]");
            browser.await("the fields", () -> field(browser, "values").isDisplayed());
            Map.of("name", "shop", "chart", "charts/shop", "values", "resources: {}")
                    .forEach((name, text) -> field(browser, name).sendKeys(text));
            click(browser, "//button[contains(., 'Generate Pipeline Script')]");

            browser.await("the snippet", () -> !browser.find("#prototypeText")
                    .getDomProperty("value")
                    .isEmpty());
            assertThat(browser.find("#prototypeText").getDomProperty("value"))
                    .isEqualTo("helmLikeInstall chart: 'charts/shop', name: 'shop', values: 'resources: {}'");
            assertThat(field(browser, "plan").isDisplayed()).isTrue();
        }
    }

    @Test
    void aClusterNameThatIsTakenIsFlaggedBeforeSaving(TestJenkins j, @TempDir Path folder) throws Exception {
        NamedCluster first = new NamedCluster("prod");
        first.setCredentialsId(j.clusterCredentials());
        BerthConfiguration.get().setClusters(List.of(first));
        try (Chromium browser = new Chromium(folder)) {
            browser.driver.get(j.getURL() + "manage/configure");
            browser.await("the credentials", () -> !browser.find(".repeated-chunk select.credentials-select")
                    .getDomProperty("value")
                    .isEmpty());
            click(browser, "//button[contains(., 'Test connection')]");
            awaitTexts(browser, "Jobs can use these credentials");
            click(browser, "(//button[contains(., 'Add cluster')])[last()]");
            browser.await(
                    "a second cluster",
                    () -> browser.texts(".berth-cluster-name").size() == 2);
            WebElement second = browser.driver
                    .findElements(By.className("berth-cluster-name"))
                    .get(1);
            awaitFirstChecks(browser);
            second.sendKeys("prod", Keys.TAB);
            awaitTexts(browser, "Another cluster has this name");
            show(browser, second, "form-clusters");
            browser.follow(browser.find("button[name=Submit]"));
        }

        assertThat(BerthConfiguration.get().getClusters())
                .map(NamedCluster::getName)
                .containsExactly("prod", "prod");
    }

    private static WebElement field(Chromium browser, String name) {
        return browser.driver.findElements(By.name("_." + name)).stream()
                .filter(WebElement::isDisplayed)
                .findFirst()
                .orElseThrow(() -> new WebDriverException("no field " + name));
    }

    private static void click(Chromium browser, String xpath) {
        browser.await(xpath, () -> {
            WebElement element = browser.driver.findElement(By.xpath(xpath));
            centre(browser, element);
            element.click();
            return true;
        });
    }

    /** Jenkins checks a new field's first value from a queue, and that answer would replace a later one. */
    private static void awaitFirstChecks(Chromium browser) {
        browser.await(
                "the first checks",
                () -> Boolean.TRUE.equals(browser.driver.executeScript(
                        "return FormChecker.queue.length + FormChecker.inProgress === 0")));
    }

    private static void awaitTexts(Chromium browser, String... texts) {
        String messages = "return [...document.querySelectorAll('.ok, .warning, .error')].map(m => m.innerText).join()";
        Eventually.value(
                String.join(", ", texts),
                () -> String.valueOf(browser.driver.executeScript(messages)),
                shown -> Stream.of(texts).allMatch(shown::contains));
    }

    private static void show(Chromium browser, WebElement element, String name) throws IOException {
        centre(browser, element);
        browser.screenshot(name);
    }

    private static void centre(Chromium browser, WebElement element) {
        browser.driver.executeScript("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element);
    }
}
