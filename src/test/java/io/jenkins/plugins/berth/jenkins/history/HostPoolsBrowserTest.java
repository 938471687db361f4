package io.jenkins.plugins.berth.jenkins.history;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Result;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Path;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Dimension;

/** Leaves its screenshots in {@code target/screenshots}. */
@ExtendWith(SharedJenkins.class)
@Timeout(400)
class HostPoolsBrowserTest {
    private static final String RIGHTMOST_BUTTON =
            "return Math.max(...[...document.querySelectorAll('.berth-release a')].map(a => a.getBoundingClientRect().right))";

    @Test
    void aClaimInAClusterIsReleasedFromANarrowScreen(TestJenkins j, @TempDir Path folder) throws Exception {
        String pool = TestCluster.uniqueName();
        String host = "web1.a-rather-long-name-of-a-site.of-a-company.example.org";
        WorkflowJob job = j.pipeline(
                "node { claimAnsibleHost(inventoryText: '" + host + "\\nweb2', user: 'u', hosts: params.HOSTS, pool: '"
                        + pool + "', credentialsId: '" + j.clusterCredentials() + "', namespace: '"
                        + TestCluster.shared().newNamespace()
                        + "') { if (params.HOSTS != 'all') { input 'Hold?' } } }");
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("HOSTS", "all")));
        j.buildAndAssertSuccess(job);
        WorkflowRun holder = job.scheduleBuild2(0, new ParametersAction(new StringParameterValue("HOSTS", host)))
                .waitForStart();
        j.waitForMessage("Hold?", holder);

        try (Chromium browser = new Chromium(folder)) {
            browser.driver.get(j.getURL() + "berth-hosts/");
            browser.screenshot("host-pools");
            browser.driver.manage().window().setSize(new Dimension(500, 900));
            browser.screenshot("host-pools-narrow");

            assertThat(browser.texts(".berth-pool"))
                    .filteredOn(text -> text.startsWith(pool))
                    .singleElement()
                    .asString()
                    .containsSubsequence(host, "#2", "holding", "Free: web2", "Recent", "#1", "ended");
            assertThat(((Number) browser.driver.executeScript(RIGHTMOST_BUTTON)).intValue())
                    .isBetween(1, 500);

            browser.find(".berth-release a[data-message*='" + job.getName() + "']")
                    .click();
            browser.await("the question", () -> browser.find("dialog[open] [data-id=ok]")
                    .isDisplayed());
            browser.follow(browser.find("dialog[open] [data-id=ok]"));

            assertThat(browser.driver.getCurrentUrl()).endsWith("/berth-hosts/");
        }
        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(holder));
    }
}
