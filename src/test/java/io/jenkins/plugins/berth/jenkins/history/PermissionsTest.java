package io.jenkins.plugins.berth.jenkins.history;

import static io.jenkins.plugins.berth.jenkins.history.Visitor.texts;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.model.User;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.Results;
import io.jenkins.plugins.berth.engine.release.history.Viewer;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.Eventually;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

@ExtendWith(SharedJenkins.class)
class PermissionsTest {
    private final TestJenkins j;

    PermissionsTest(TestJenkins j) {
        this.j = j;
    }

    @Test
    void usingTheJobsCredentialsNeedsPostAndAPermission() throws Exception {
        Storefront shop = new Storefront(j);
        shop.deploy("[random: true]");
        Map<String, String> first = shop.settings();
        shop.deploy("[random: true, greeting: 'Sale']");
        secure(new MockAuthorizationStrategy()
                .grant(Jenkins.READ)
                .everywhere()
                .toAuthenticated()
                .grant(Item.READ, Item.BUILD)
                .onItems(shop.job)
                .to("reader", "inspector", "owner", "operator")
                .grant(ReleasePermissions.INSPECT)
                .onItems(shop.job)
                .to("inspector")
                .grant(Item.CONFIGURE)
                .onItems(shop.job)
                .to("owner")
                .grant(ReleasePermissions.ROLLBACK)
                .onItems(shop.job)
                .to("operator"));
        String release = shop.releaseAddress();
        Map<String, String> form = Map.of("from", shop.idOf(2), "to", shop.idOf(1), "format", "json");
        List<String> actions = List.of(
                shop.job.getUrl() + "helm-releases/refresh",
                release + "refresh",
                release + "drift",
                release + "compare",
                release + "preview",
                release + "rollback");

        Instant lastRead = shop.release().refreshed();
        assertThat(statuses("stranger", actions, form)).containsOnly(404);
        assertThat(statuses("reader", actions, form)).containsOnly(403);
        assertThat(shop.release().refreshed()).isEqualTo(lastRead);
        assertThat(statuses("inspector", actions, form)).containsExactly(200, 200, 200, 200, 403, 403);
        assertThat(statuses("owner", actions, form)).containsExactly(200, 200, 200, 200, 403, 403);
        assertThat(statuses("operator", actions, form))
                .as("no rollback without a preview")
                .containsExactly(200, 200, 200, 200, 200, 409);

        Visitor operator = new Visitor(j, "operator");
        for (String action : actions) {
            assertThat(operator.get(action).getStatusCode()).as(action).isEqualTo(405);
        }
        Visitor reader = new Visitor(j, "reader");
        assertThat(texts(reader.open(release), "#main-panel button")).containsExactly("Compare");
        assertThat(texts(operator.open(release), "#main-panel button"))
                .containsExactly("Check for drift", "Refresh", "Compare", "Roll back");
        assertThat(texts(
                        reader.open(release + "changes?from=" + shop.idOf(1) + "&to=" + shop.idOf(2)),
                        ".berth-line--added"))
                .contains("Sale");

        Tree preview = Visitor.json(operator.post(release + "preview", form));
        operator.post(
                release + "rollback",
                Map.of(
                        "to",
                        shop.idOf(1),
                        "token",
                        preview.at("token").string(),
                        "operation",
                        preview.at("operation").string()));
        Eventually.holds(
                "the rollback to end", () -> shop.release().entries().get(0).outcome() != Entry.Outcome.PENDING);

        assertThat(reader.api(release + "api/json").at("history").items().get(0).stringMap())
                .containsEntry("status", "DEPLOYED")
                .containsEntry("origin", "PAGE")
                .containsEntry("user", "operator");
        assertThat(shop.settings())
                .as("what was stored, since no template runs")
                .isEqualTo(first);
    }

    @Test
    void theOverviewHasOnlyTheJobsThatTheViewerMaySee() throws Exception {
        FreeStyleProject open = j.createFreeStyleProject();
        FreeStyleProject closed = j.createFreeStyleProject();
        MadeUpBuilds.add(j, open, MadeUpBuilds.PRODUCTION, Results.deployed(new ReleaseId("prod", "cart"), 1));
        FreeStyleBuild hidden = MadeUpBuilds.add(
                j, closed, MadeUpBuilds.PRODUCTION, Results.deployed(new ReleaseId("prod", "merger"), 1));
        secure(new MockAuthorizationStrategy()
                .grant(Jenkins.READ, Item.DISCOVER)
                .everywhere()
                .toAuthenticated()
                .grant(Item.READ)
                .onItems(open)
                .to("reader"));
        Visitor reader = new Visitor(j, "reader");

        assertThat(texts(reader.open("helm-releases/"), "#berth-releases td:first-child a"))
                .containsExactly("prod/cart");
        assertThat(reader.get("helm-releases/api/json?depth=3").getContentAsString())
                .contains("cart")
                .doesNotContain("merger");
        assertThat(reader.get(hidden.getUrl()
                                + hidden.getAction(DeploymentAction.class).getUrlName() + "/diff.txt")
                        .getStatusCode())
                .isEqualTo(403);
        assertThat(texts(new Visitor(j, "stranger").open("helm-releases/"), ".jenkins-notice"))
                .singleElement()
                .asString()
                .startsWith("No releases yet");
        assertThat(new Visitor(j).get("helm-releases/api/json").getStatusCode()).isEqualTo(403);

        try (ACLContext ignored = ACL.as2(User.getById("reader", true).impersonate2())) {
            Viewer viewer = Histories.viewOf(open).viewer();
            assertThat(viewer.addressOfBuild(new Provenance("", open.getFullName() + " #1", "", "")))
                    .contains(open.getUrl() + "1/");
            assertThat(viewer.addressOfBuild(new Provenance("", closed.getFullName() + " #1", "", "")))
                    .isEmpty();
            assertThat(viewer.addressOfBuild(
                            new Provenance("", open.getFullName() + " #1", "https://other.example/", "")))
                    .isEmpty();
        }
    }

    private void secure(MockAuthorizationStrategy strategy) {
        j.jenkins.setSecurityRealm(j.createDummySecurityRealm());
        j.jenkins.setAuthorizationStrategy(strategy);
    }

    private List<Integer> statuses(String user, List<String> actions, Map<String, String> form) throws IOException {
        Visitor visitor = new Visitor(j, user);
        List<Integer> statuses = new ArrayList<>();
        for (String action : actions) {
            statuses.add(visitor.post(action, form).getStatusCode());
        }
        return statuses;
    }
}
