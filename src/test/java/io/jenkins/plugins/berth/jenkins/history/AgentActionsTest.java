package io.jenkins.plugins.berth.jenkins.history;

import static io.jenkins.plugins.berth.jenkins.history.Visitor.texts;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import io.jenkins.plugins.berth.jenkins.cluster.NamedCluster;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The cluster's kubeconfig has a login program, as those of EKS, GKE and AKS do. */
@ExtendWith(SharedJenkins.class)
class AgentActionsTest {
    private final TestJenkins j;
    private final Storefront shop;
    private final Visitor visitor;
    private final Path logins;
    private final NamedCluster cluster = new NamedCluster(TestCluster.uniqueName());

    AgentActionsTest(TestJenkins j, @TempDir Path folder) throws Exception {
        this.j = j;
        shop = new Storefront(j);
        visitor = new Visitor(j);
        logins = folder.resolve("logins");
        Path program = Files.writeString(
                folder.resolve("login"),
                """
                echo $PPID >> '%s'
                echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "%s"}}'
                """
                        .formatted(logins, TestCluster.shared().token()));
        cluster.setCredentialsId(shop.credentialsId);
        BerthConfiguration.get().setClusters(List.of(cluster));
        shop.run(
                Result.SUCCESS,
                """
                shop.remove('credentialsId')
                for (def word in ['One', 'Two']) { helmLikeInstall(shop + [kubeCluster: '%s', values: [greeting: word]]) }
                """
                        .formatted(cluster.getName()));
        cluster.setCredentialsId(j.secretFile(
                """
                current-context: it
                contexts: [{name: it, context: {cluster: it, user: it}}]
                clusters: [{name: it, cluster: {server: '%s', insecure-skip-tls-verify: true}}]
                users: [{name: it, user: {exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, command: sh, args: ['%s']}}}]
                """
                        .formatted(TestCluster.shared().server(), program)));
    }

    @Test
    void refreshDriftAndRollbackRunTheLoginProgramOnTheLabelledAgent() throws Exception {
        String release = shop.releaseAddress();
        assertThat(Visitor.json(visitor.post(release + "drift?format=json", Map.of()))
                        .at("problem")
                        .string())
                .contains("exec");
        j.agent();
        cluster.setAgentLabel(TestJenkins.AGENT);
        shop.editGreeting("Edited");

        visitor.post(shop.job.getUrl() + "helm-releases/refresh?format=json", Map.of());
        assertThat(shop.release().problem()).isEmpty();
        assertThat(visitor.post(release + "drift?format=text", Map.of()).getContentAsString())
                .contains("+ data.greeting: Edited");
        Tree preview = Visitor.json(visitor.post(release + "preview?format=json", Map.of("to", shop.idOf(1))));
        String page = rollBack(preview);
        Eventually.holds(
                "the rollback to end", () -> shop.release().entries().get(0).outcome() != Entry.Outcome.PENDING);

        assertThat(shop.settings()).containsEntry("greeting", "One");
        assertThat(texts(visitor.open(page), "#berth-log").get(0))
                .contains("Running on " + TestJenkins.AGENT, "Rolling back");
        assertThat(Files.readAllLines(logins))
                .isNotEmpty()
                .doesNotContain(String.valueOf(ProcessHandle.current().pid()));
        Eventually.holds(
                "the executor to be free",
                () -> j.jenkins.getComputer(TestJenkins.AGENT).isIdle());
    }

    @Test
    void aLabelThatOnlyTheControllerHasWaitsWithALiveLogUntilItIsAborted(@TempDir Path folder) throws Exception {
        cluster.setAgentLabel("built-in");
        try (Chromium browser = new Chromium(folder)) {
            browser.driver.get(j.getURL() + shop.releaseAddress());
            browser.follow(browser.find("#berth-drift"));
            browser.await(
                    "the log to say why",
                    () -> browser.find("#berth-log").getText().contains("do not run on the built-in node"));
            assertThat(j.jenkins.getQueue().getItems()).hasSize(1);
            browser.screenshot("queued");

            browser.follow(browser.find("#berth-abort"));

            browser.await(
                    "the end", () -> browser.find("#berth-problem").getText().endsWith("was aborted"));
        }
        assertThat(j.jenkins.getQueue().getItems()).isEmpty();
        assertThat(logins).doesNotExist();
    }

    @Test
    void aRollbackThatQueuesSaysForWhomAndCanBeAborted() throws Exception {
        j.agent();
        cluster.setAgentLabel(TestJenkins.AGENT);
        Tree preview =
                Visitor.json(visitor.post(shop.releaseAddress() + "preview?format=json", Map.of("to", shop.idOf(1))));
        shop.define("helmLikeInstall(shop + [values: [tag: '3', podAnnotations: ['" + TestCluster.SIMULATE
                + "ready-after': '1h']], wait: true])");
        WorkflowRun holder = j.begin(shop.job);
        j.waitForMessage("Waiting", holder);

        String page = rollBack(preview);
        String id = shop.release().entries().get(0).id();
        String build = shop.job.getFullName() + " #" + holder.getNumber();
        Eventually.holds("the log to name the holder", () -> log(page, id).contains(build));
        visitor.post(page + "abort?id=" + id, Map.of());
        Eventually.holds(
                "the rollback to end",
                () -> shop.release().entry(id).orElseThrow().outcome() != Entry.Outcome.PENDING);

        HtmlPage aborted = visitor.open(page);
        assertThat(texts(aborted, "#berth-facts > div")).contains("Back to Revision 1", "Reason too slow");
        assertThat(texts(aborted, "#berth-log").get(0)).contains("Aborted by");
        holder.doStop();
        j.waitForCompletion(holder);
    }

    private String log(String page, String id) {
        try {
            return visitor.api(page + "log?id=" + id).at("log").string();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String rollBack(Tree preview) throws IOException {
        Map<String, String> form = Map.of(
                "to",
                shop.idOf(1),
                "token",
                preview.at("token").string(),
                "operation",
                preview.at("operation").string(),
                "reason",
                "too slow",
                "forceConflicts",
                "true");
        return visitor.post(shop.releaseAddress() + "rollback", form)
                .getWebRequest()
                .getUrl()
                .toString();
    }
}
