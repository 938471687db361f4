package io.jenkins.plugins.berth.jenkins.history;

import static io.jenkins.plugins.berth.jenkins.history.Visitor.texts;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedJenkins.class)
class BuildPageTest {
    private final Storefront shop;
    private final Visitor visitor;

    BuildPageTest(TestJenkins j) throws Exception {
        shop = new Storefront(j);
        visitor = new Visitor(j);
    }

    @Test
    void showsWhatEachStepOfABuildDid() throws Exception {
        WorkflowRun build = shop.run(
                Result.FAILURE,
                """
                helmLikeInstall(shop)
                planRelease(shop + [values: [tag: '2.0', migrate: true]])
                helmLikeInstall(shop + [values: [tag: '2.0', migrate: true], wait: true])
                helmLikeInstall(shop + [values: [tag: '3.0', migrate: true, exitCode: 3], rollbackOnFailure: true])
                """);
        List<String> pages = build.getActions(DeploymentAction.class).stream()
                .map(action -> build.getUrl() + action.getUrlName() + "/")
                .toList();
        String release = shop.namespace + "/shop";

        assertThat(texts(visitor.open(build.getUrl()), ".berth-summary .berth-inline"))
                .containsExactly(
                        "Install " + release + " Succeeded",
                        "Plan " + release + " Planned",
                        "Upgrade " + release + " Succeeded",
                        "Upgrade " + release + " Failed, undone");

        HtmlPage plan = visitor.open(pages.get(1));
        assertThat(texts(plan, "details[open] .berth-line--added")).containsExactly("shop:2.0");
        assertThat(texts(plan, ".berth-names li")).containsExactly("pre-upgrade Pod migrate");

        HtmlPage upgrade = visitor.open(pages.get(2));
        assertThat(texts(upgrade, "#berth-facts > div"))
                .contains("Revision 2", "Chart shop 1.0.0", "App version 4.2", "By ana", "From #1 3f9a1c27");
        assertThat(texts(upgrade, "details[open] .berth-fields tr"))
                .containsExactly("spec.template.spec.containers[name=web].image shop:1.0 shop:2.0");
        assertThat(texts(upgrade, "#berth-objects tbody tr"))
                .hasSize(3)
                .contains("Deployment shop " + shop.namespace + " Ready");
        assertThat(texts(upgrade, "#berth-hooks pre")).containsExactly("migrating for Welcome");
        assertThat(texts(upgrade, "#berth-notes")).containsExactly("The shop says: Welcome");
        assertThat(visitor.get(pages.get(2) + "diff.txt").getContentAsString()).contains("image: shop:2.0");
        assertThat(visitor.get(pages.get(2) + "manifest.txt").getContentAsString())
                .contains("kind: Deployment");

        assertThat(texts(visitor.open(pages.get(3)), "#berth-cause"))
                .singleElement()
                .asString()
                .contains("migrate");

        Tree details = visitor.api(pages.get(2) + "api/json");
        assertThat(details.at("deployment", "status").string()).isEqualTo("SUPERSEDED");
        assertThat(details.at("details", "diff", "objects")
                        .items()
                        .get(0)
                        .at("fields")
                        .list())
                .containsExactly(Map.of(
                        "path",
                        "spec.template.spec.containers[name=web].image",
                        "before",
                        "shop:1.0",
                        "after",
                        "shop:2.0"));
        assertThat(visitor.get(pages.get(2) + "api/xml").getContentAsString()).contains("<after>shop:2.0</after>");
        assertThat(visitor.api(shop.job.getUrl() + "helm-releases/api/json?tree=history[revision,status]")
                        .at("history")
                        .items())
                .extracting(row ->
                        row.at("revision").number(0) + " " + row.at("status").string())
                .containsExactly("4 DEPLOYED", "3 ROLLED_BACK", "2 SUPERSEDED", "1 SUPERSEDED");
        assertThat(shop.revision(3).remark()).startsWith("pre-upgrade hook");
        assertThat(Files.readString(build.getRootDir().toPath().resolve("build.xml")))
                .contains("<format>1</format>")
                .doesNotContain("The shop says", "migrating for", "shop:2.0</");
    }
}
