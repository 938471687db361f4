package io.jenkins.plugins.berth.jenkins.history;

import static io.jenkins.plugins.berth.jenkins.history.Themes.look;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.Item;
import hudson.model.Result;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.history.Results;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import io.jenkins.plugins.berth.jenkins.cluster.NamedCluster;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;

/** Leaves its screenshots in {@code target/screenshots}. */
@ExtendWith(SharedJenkins.class)
class BrowserTest {
    @Test
    void walksFromAJobToItsHistoryToADiffToARollback(TestJenkins j, @TempDir Path folder) throws Exception {
        Storefront shop = new Storefront(j);
        shop.deploy("[:]");
        shop.run(
                Result.SUCCESS,
                "helmLikeInstall(shop + [values: [tag: '2.0', greeting: 'Sale'], description: '"
                        + "The summer sale. ".repeat(10) + "'])");
        j.jenkins.setSecurityRealm(j.createDummySecurityRealm());
        j.jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ, Item.READ, ReleasePermissions.ROLLBACK)
                .everywhere()
                .to("bo"));

        try (Chromium browser = new Chromium(folder)) {
            browser.driver.get(j.getURL() + "login?from=" + j.contextPath + "/" + shop.job.getUrl());
            browser.find("#j_username").sendKeys("bo");
            browser.leave(() -> browser.find("#j_password").sendKeys("bo", Keys.ENTER));
            assertThat(browser.texts("#berth-releases tbody tr"))
                    .singleElement()
                    .asString()
                    .contains("Deployed 2 shop 1.0.0");
            browser.screenshot("job");
            browser.errors();

            browser.follow(browser.find("#tasks a[href$=helm-releases]"));
            browser.leave(() -> browser.find("[name=q]").sendKeys("superseded", Keys.ENTER));
            assertThat(browser.texts("#berth-history tbody td:nth-child(2)")).containsExactly("1");
            assertThat(browser.driver.getCurrentUrl())
                    .as("no crumb in an address")
                    .endsWith("/?q=superseded");

            browser.follow(browser.find("#berth-history td a"));
            browser.follow(browser.find("#berth-refresh"));
            assertThat(browser.find("#berth-freshness").getText()).startsWith("Last read from the cluster");
            look(browser, "history");

            browser.follow(browser.find("#berth-choice button"));
            assertThat(browser.texts("#berth-diff .berth-line--removed")).containsExactly("Welcome", "shop:1.0");
            assertThat(browser.texts("#berth-diff .berth-line--added")).containsExactly("Sale", "shop:2.0");
            look(browser, "comparison");

            browser.follow(browser.find("#berth-preview"));
            assertThat(browser.texts(".berth-line--added")).containsExactly("Welcome", "shop:1.0");
            assertThat(shop.settings()).containsEntry("greeting", "Sale");
            browser.find("[name=reason]").sendKeys("too early");
            look(browser, "preview");

            browser.follow(browser.find("#berth-confirm"));
            browser.await("the page to show the end", () -> browser.texts("#berth-facts > div")
                    .contains("Status Succeeded"));
            assertThat(browser.texts("#berth-facts > div"))
                    .contains("Revision 3", "By bo", "Description Rollback to 1: too early");
            assertThat(shop.settings()).containsEntry("greeting", "Welcome");
            look(browser, "rollback");
            browser.leave(() -> browser.driver.navigate().back());
            assertThat(browser.find("#berth-state").getText()).startsWith("You have confirmed this preview");
            browser.follow(browser.find("#berth-state a"));

            browser.follow(browser.driver.findElement(By.linkText("Release history")));
            browser.follow(browser.find("#berth-drift"));
            browser.leave(() -> browser.driver.navigate().refresh());
            assertThat(browser.find(".berth-nothing").getText()).startsWith("No drift");
            assertThat(browser.errors()).isEmpty();
        }
    }

    @Test
    void aLongChartVersionLeavesRollBackOnTheScreen(TestJenkins j, @TempDir Path folder) throws Exception {
        Storefront shop = new Storefront(j);
        Files.writeString(
                shop.chart().resolve("Chart.yaml"),
                "apiVersion: v2\nname: shop\nversion: 1.0.0-" + "feature0branch".repeat(8));
        shop.deploy("[:]", "[tag: '2.0']");

        try (Chromium browser = new Chromium(folder)) {
            browser.driver.get(j.getURL() + shop.releaseAddress());

            Rectangle button = browser.find(".berth-row-actions button").getRect();
            assertThat(button.x + button.width).isLessThan(1280);
            look(browser, "long-version");
        }
    }

    @Test
    void theTrendHasABarForEachBusyDay(TestJenkins j, @TempDir Path folder) throws Exception {
        Folder team = j.createProject(Folder.class, TestCluster.uniqueName());
        for (int deployments : List.of(25, 16, 9, 3)) {
            String name = "app-" + deployments;
            Results.listRecent(
                    team.createProject(WorkflowJob.class, name).getRootDir().toPath(),
                    "prod",
                    new ReleaseId(team.getName(), name),
                    deployments);
        }
        // The files were written behind the back of what Jenkins remembers.
        Histories.get().forgetAll();

        try (Chromium browser = new Chromium(folder)) {
            for (String screen : List.of("trend", "trend-phone")) {
                browser.driver.get(j.getURL() + team.getUrl() + "helm-releases/");
                browser.driver.executeScript(
                        "document.querySelector('#berth-trend').scrollIntoView({block: 'center'})");
                assertThat(browser.texts("#berth-trend dd")).containsExactly("53", "11%", "23 hr");
                assertThat(browser.driver.findElements(By.cssSelector("#berth-trend g")))
                        .hasSizeBetween(24, 26)
                        .allMatch(day -> day.getRect().height > 0 && day.getRect().width > 4);
                assertThat(browser.find("#berth-trend figcaption").getText()).containsPattern("Up to \\d a day");
                look(browser, screen);
                browser.showAsPhone();
            }
        } finally {
            team.delete();
        }
    }

    @Test
    void theBoardWorksByKeyboardInTheDarkAndOnAPhone(TestJenkins j, @TempDir Path folder) throws Exception {
        Folder team = j.createProject(Folder.class, "storefront");
        Storefront shop = new Storefront(
                j,
                team.createProject(WorkflowJob.class, "deploy"),
                TestCluster.shared().newNamespace());
        NamedCluster cluster = new NamedCluster("eu-west");
        cluster.setCredentialsId(shop.credentialsId);
        BerthConfiguration.get().setClusters(List.of(cluster));
        BerthConfiguration.get().setEnvironments(List.of("dev", "staging", "production"));
        shop.run(
                Result.UNSTABLE,
                """
                def deploy = { name, environment, tag, more ->
                  helmLikeInstall([name: name, chart: 'shop', kubeCluster: 'eu-west', environment: environment, wait: true,
                      namespace: "${shop.namespace}-${environment}", createNamespace: true, values: [tag: tag]] + more)
                }
                deploy('shop', 'production', '1.8.2', [:])
                deploy('shop', 'staging', '1.9.0', [:])
                deploy('shop', 'dev', '1.9.0', [:])
                deploy('search', 'staging', '3.1.4', [:])
                deploy('search', 'production', '3.1.4', [:])
                deploy('checkout', 'dev', '2.5.0', [:])
                deploy('checkout', 'staging', '2.5.0', [:])
                deploy('checkout', 'production', '2.4.1', [:])
                try {
                  deploy('checkout', 'production', '', [values: [tag: '2.5.0', migrate: true, exitCode: 3], rollbackOnFailure: true])
                } catch (e) { }
                currentBuild.result = 'UNSTABLE'
                """);
        String production = shop.namespace + "-production";
        TestCluster.shared()
                .client()
                .apps()
                .deployments()
                .inNamespace(production)
                .withName("search")
                .scale(3);
        shop.run(Result.UNSTABLE, "checkDrift kubeCluster: 'eu-west', namespace: '" + production + "'");

        try (Chromium browser = new Chromium(folder)) {
            browser.driver.get(j.getURL() + team.getUrl());
            browser.follow(browser.find("#tasks a[href$=helm-releases]"));
            browser.errors();
            assertThat(browser.texts("#berth-board th"))
                    .containsExactly("Application", "dev", "staging", "production", "checkout", "search", "shop");
            assertThat(browser.texts("#berth-board tr:last-child td:last-child").get(0))
                    .contains("shop:1.8.2", "shop 1.0.0", "3f9a1c27", "ana", "Ready", "No drift", "Behind staging");
            assertThat(browser.texts(".berth-lag")).hasSize(2);
            assertThat(browser.texts(".berth-cell--1").get(0)).contains("search:3.1.4", "Drifted");
            assertThat(browser.texts("#berth-trend dd")).startsWith("9", "11%");
            look(browser, "board");

            browser.find("#berth-board tr:last-child td:nth-child(3) input").sendKeys(Keys.SPACE);
            assertThat(browser.find("#berth-compare-cells").isEnabled()).isFalse();
            browser.find("#berth-board tr:last-child td:nth-child(4) input").sendKeys(Keys.SPACE);
            browser.leave(() -> browser.find("#berth-compare-cells").sendKeys(Keys.ENTER));
            for (String source : List.of("saved", "clusters")) {
                assertThat(browser.texts(".berth-differs")).containsExactly("Images differs shop:1.9.0 shop:1.8.2");
                assertThat(browser.texts(".berth-fields th"))
                        .containsExactly("tag", "spec.template.spec.containers[name=web].image");
                look(browser, "cells-" + source);
                browser.follow(browser.find("#berth-in-cluster"));
            }

            browser.showAsPhone();
            browser.driver.get(j.getURL() + team.getUrl() + "helm-releases/");
            look(browser, "board-phone");
            assertThat(browser.driver.findElements(By.cssSelector(".berth-cell")))
                    .allMatch(cell -> cell.getRect().x + cell.getRect().width <= Chromium.PHONE_WIDTH);
            browser.leave(() -> browser.find(".berth-cell-failure a").sendKeys(Keys.ENTER));
            assertThat(browser.find("#berth-cause").getText()).contains("exit code 3");
            assertThat(browser.errors()).isEmpty();
        }
        Tree board = new Visitor(j)
                .api(
                        team.getUrl()
                                + "helm-releases/api/json?tree=board[applications[name,cells[standing,drift,failure[status]]]]");
        assertThat(board.at("board", "applications").items().get(0).at("cells").items())
                .extracting(
                        cell -> cell.at("standing").string(),
                        cell -> cell.at("drift").string(),
                        cell -> cell.at("failure", "status").string())
                .containsExactly(
                        tuple("NONE", "UNKNOWN", ""),
                        tuple("SAME", "UNKNOWN", ""),
                        tuple("BEHIND", "NO_DRIFT", "ROLLED_BACK"));
        team.delete();
    }
}
