package io.jenkins.plugins.berth.jenkins.history;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Item;
import hudson.model.Result;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jenkins.model.Jenkins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Leaves its screenshots in {@code target/screenshots}. */
@ExtendWith(SharedJenkins.class)
class BrowserTest {
    /** A theme is a set of values for Jenkins' variables. */
    private static final String GO_DARK =
            """
            const root = document.documentElement.style;
            root.setProperty('--background', '#101217');
            root.setProperty('--text-color', '#f2f4f8');
            """;

    /** How far the lightness of each text is from that of all that is painted behind it, from 0 to 255. */
    private static final String LEAST_CONTRAST =
            """
            const canvas = new OffscreenCanvas(1, 1).getContext('2d');
            const paint = (colour) => {
              canvas.fillStyle = colour;
              canvas.fillRect(0, 0, 1, 1);
              const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
              return 0.3 * red + 0.59 * green + 0.11 * blue;
            };
            const behind = (element) => {
              element.parentElement ? behind(element.parentElement) : paint('white');
              return paint(getComputedStyle(element).backgroundColor);
            };
            return Math.min(...[...document.querySelectorAll('.berth-badge, .berth-line, .berth-facts dd, .berth-strong')]
              .map((element) => Math.abs(behind(element) - paint(getComputedStyle(element).color))));
            """;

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

            browser.follow(browser.driver.findElement(By.linkText(shop.namespace + "/shop")));
            browser.follow(browser.find("#berth-refresh"));
            assertThat(browser.find("#berth-freshness").getText()).startsWith("Last read from the cluster");
            look(browser, "history");

            browser.follow(browser.find("#berth-choice button"));
            assertThat(browser.texts(".berth-line--removed")).containsExactly("Welcome", "shop:1.0");
            assertThat(browser.texts(".berth-line--added")).containsExactly("Sale", "shop:2.0");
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

            browser.follow(browser.driver.findElement(By.linkText("Release history")));
            browser.follow(browser.find("#berth-drift"));
            assertThat(browser.find(".berth-nothing").getText()).startsWith("No drift");
            assertThat(browser.errors()).isEmpty();
        }
    }

    private static void look(Chromium browser, String name) throws IOException {
        assertThat(browser.driver.executeScript("return document.documentElement.scrollWidth <= window.innerWidth"))
                .as("%s fits the window", name)
                .isEqualTo(true);
        for (String theme : List.of("light", "dark")) {
            if (theme.equals("dark")) {
                browser.driver.executeScript(GO_DARK);
            }
            browser.screenshot(name + "-" + theme);
            assertThat(((Number) browser.driver.executeScript(LEAST_CONTRAST)).doubleValue())
                    .as("%s, %s", name, theme)
                    .isBetween(90.0, 255.0);
        }
    }
}
