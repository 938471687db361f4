package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class SecretValuesTest {
    private static final String SECRET = "{Xq7,z\\\"=<p4ss> w0rd";
    private static final String TELLING_PART = "p4ss";

    private final Site site = new Site();

    @Test
    void aSecretReachesTheClusterUnchangedAndNoResultOrEvent() {
        DeployRequest.Builder request = site.request("hooks: [{name: talk, pod: true, events: pre-install}]")
                .secretValue("message", SECRET)
                .secretValue("password", SECRET)
                .secretValue("hooks[0].log", SECRET);
        ReleasePlan plan = site.releases.plan(Shop.CHART, request.build());
        Deployment deployment = site.deploy(request);

        assertThat(site.messages()).isEqualTo(Map.of("a", SECRET));
        assertThat(deployment.notes()).isEqualTo("Revision 1 says ****.");
        assertThat(deployment.hooks().get(0).log()).isEqualTo("****\n");
        assertThat(List.of(plan, deployment, site.log, site.releases.status(site.id, 0))
                        .toString())
                .doesNotContain(TELLING_PART, Records.base64(SECRET).substring(0, 12));
    }

    @Test
    void itIsMaskedInErrorsOfTemplatesAndOfTheServer() {
        Chart failing = Shop.copy()
                .template(
                        "fail.yaml",
                        "{{ fail (printf \"%q %s\" .Values.message (b64enc (print \"u:\" .Values.message))) }}")
                .load();
        DeployRequest request =
                site.request("{}").secretValue("message", SECRET).build();
        assertThat(failure(() -> site.releases.install(failing, request)).cause())
                .contains("****")
                .doesNotContain(TELLING_PART, Records.base64("u:" + SECRET).substring(4, 16));
        assertThatThrownBy(() -> site.releases.plan(failing, request))
                .hasMessageContaining("****")
                .hasNoCause();

        Deployment rejected = failure(() -> site.deploy(site.request("{}").secretValue("maps[0]", "Bad_p4ss")));
        assertThat(rejected.cause()).contains("****");
        Deployment stored =
                failure(() -> site.deploy(site.request("{doomed: true}").secretValue("class", "bad-p4ss")));
        assertThat(stored.cause()).contains("****");
        assertThat(List.of(
                                rejected,
                                stored,
                                site.log,
                                site.helm("history", "shop").succeeded())
                        .toString())
                .doesNotContain(TELLING_PART);
    }

    @Test
    void itStaysMaskedForThoseWhoWereNeverToldIt(@TempDir Path folder) {
        site.deploy(site.request("{}").secretValue("message", SECRET));
        site.deploy(site.request("{maps: [a, b]}").previousValues(DeployRequest.PreviousValues.REUSE));
        site.helm("upgrade", "shop", Shop.FILES.writeIn(folder), "--reuse-values", "--set", "maps={c}")
                .succeeded();
        Site.CLUSTER.delete(new ObjectRef("v1", "ConfigMap", site.namespace, "c"));

        List<Object> shown = new ArrayList<>(List.of(
                site.releases.drift(site.id), site.releases.status(site.id, 3), site.releases.diff(site.id, 1, 2)));
        site.helm("rollback", "shop", "3").succeeded();
        shown.add(site.deploy("{maps: [c], message: public}"));
        shown.add(site.rollback(1));

        assertThat(shown)
                .allSatisfy(
                        result -> assertThat(result.toString()).contains("****").doesNotContain(TELLING_PART));
        assertThat(site.releases.get(site.id, 0).values()).containsEntry("message", SECRET);
    }

    @Test
    void anOrdinaryValueThatContainsAMaskedSecretStaysMaskedToo() {
        site.deploy(
                "{message: 'db://app:p4ss@host', extra: {pin: 735190}}",
                options().mask("p4ss").mask("735190").mask(""));
        assertThat(site.deploy("{message: public}").diff().text())
                .contains("- data.message: ****", "+ data.message: public")
                .doesNotContain("735190");
    }

    @Test
    void whatAFailedRevisionLeftInTheClusterIsMaskedInPlanAndDrift() {
        site.deploy("{}");
        failure(() -> site.deploy(site.request("{maps: [a], doomed: true}").secretValue("message", SECRET)));
        failure(() -> site.deploy("hooks: [{name: bad, pod: true, exit: 1, events: pre-upgrade}]"));
        assertThat(site.messages()).containsValue(SECRET);

        ReleasePlan plan =
                site.releases.plan(Shop.CHART, site.request("{message: public}").build());
        assertThat(List.of(plan.diff(), site.releases.drift(site.id)))
                .allSatisfy(diff -> assertThat(diff.text()).contains("****").doesNotContain(TELLING_PART));
    }

    @Test
    void requestsAndResultsSurviveSerialization() throws Exception {
        OperationOptions options = options()
                .includeRecord(true)
                .provenance(new Provenance("ana", "", "", ""))
                .mask("token")
                .build();
        DeployRequest request = site.request("hooks: [{name: h, instant: true, events: pre-install}]")
                .secretValue("message", SECRET)
                .options(options)
                .build();
        Deployment deployment = site.releases.install(Shop.CHART, copy(request));
        assertThat(site.messages()).containsValue(SECRET);
        assertThat(copy(deployment)).usingRecursiveComparison().isEqualTo(deployment);

        ReleasePlan plan = site.releases.plan(copy(RollbackRequest.toRevision(site.id, 1, options)));
        ReleasePage page =
                site.releases.list(copy(ListRequest.inNamespace(site.namespace).build()));
        for (Serializable result : List.of(plan, page, site.releases.status(site.id, 0))) {
            assertThat(copy(result)).isEqualTo(result);
        }
        DeploymentException failure =
                catchThrowableOfType(DeploymentException.class, () -> site.releases.install(Shop.CHART, request));
        assertThat(copy(failure).deployment()).isEqualTo(failure.deployment());
        site.releases.uninstall(
                copy(UninstallRequest.builder(site.id).options(options).build()));
    }

    @SuppressWarnings("unchecked")
    private static <T extends Serializable> T copy(T value) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            return (T) in.readObject();
        }
    }
}
