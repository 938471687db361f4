package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Manifests.chart;
import static io.jenkins.plugins.berth.engine.release.Manifests.configMap;
import static io.jenkins.plugins.berth.engine.release.Manifests.deployment;
import static io.jenkins.plugins.berth.engine.release.Manifests.hookJob;
import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.release.OperationOptions.ServerSide;
import io.jenkins.plugins.berth.engine.release.internal.object.FlatFields;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans and drift tell the whole truth. */
@Execution(ExecutionMode.CONCURRENT)
class PlanTruthTest {
    private static final String SERVICE =
            "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]} }";

    private final Site site = new Site();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void planAndDeployHaveTheSameOutcomeAndDiffAndTheClusterEndsUpSo(int seed) {
        Random random = new Random(seed * 7919L);
        int deployed = 0;
        for (int round = 0; round < 12; round++) {
            List<String> manifests = generated(random);
            Chart chart = chart(manifests.toArray(String[]::new));
            ServerSide serverSide = pick(random, ServerSide.AUTO, ServerSide.AUTO, ServerSide.TRUE, ServerSide.FALSE);
            OperationOptions.Builder options = options()
                    .serverSide(serverSide)
                    .forceConflicts(random.nextInt(3) == 0)
                    .forceReplace(random.nextInt(8) == 0);
            DeployRequest request = site.request("{}").options(options.build()).build();
            String story = "round " + round + ", " + serverSide + ": " + manifests;

            BerthException refusal =
                    catchThrowableOfType(BerthException.class, () -> site.releases.plan(chart, request));
            if (refusal != null) {
                Deployment refused = failure(() -> site.releases.upgrade(chart, request));
                assertThat(refused.outcome()).as(story).isEqualTo(Deployment.Outcome.REFUSED);
                assertThat(refused.cause()).as(story).isEqualTo(refusal.getMessage());
                continue;
            }
            ReleasePlan plan = site.releases.plan(chart, request);
            Map<ObjectId, Map<String, String>> before = liveFields();
            Deployment deployment = site.releases.upgrade(
                    chart,
                    site.request("{}")
                            .options(options.planToken(plan.token()).build())
                            .build());
            deployed++;

            assertThat(deployment.diff().text()).as(story).isEqualTo(plan.diff().text());
            assertHappened(
                    plan.diff(),
                    before,
                    liveFields(),
                    story + "\n" + plan.diff().text());
            editByHand(random);
        }
        assertThat(deployed).isPositive();
    }

    @Test
    void aChangedHookIsAChangeInPlansDiffsAndResults() {
        String hook = hookJob("migrate", "pre-upgrade", "containers: [{name: j, image: j, command: [migrate, shop]}]");
        Deployment first = site.deploy(chart(hook));
        Chart next = chart(hook.replace("[migrate,", "[dropdb,"));

        ReleaseDiff planned = site.plan(next).diff();
        Deployment second = site.deploy(next);

        assertThat(planned.text())
                .startsWith("Hook Job " + site.namespace + "/migrate changed")
                .contains("+ spec.template.spec.containers[name=j].command: [\"dropdb\",\"shop\"]");
        assertThat(planned)
                .isEqualTo(second.diff())
                .isEqualTo(site.releases.diff(site.id, 1, 2))
                .isEqualTo(Releases.compare(first.manifest(), second.manifest()));
    }

    @Test
    void anApprovedPlanIsRefusedAfterAnEditThatChangesWhatItWouldDo() {
        site.deploy("{maps: [a, b]}", options().serverSide(ServerSide.FALSE));
        String values = "{maps: [a, b, c]}";
        String token =
                site.releases.plan(Shop.CHART, site.request(values).build()).token();

        site.edit("kubectl-edit", configMap("a", "message: hotfix"));
        assertThat(failure(() -> site.deploy(values, options().planToken(token)))
                        .cause())
                .contains("edited in the cluster", "Plan again");
        assertThat(site.messages()).containsEntry("a", "hotfix").doesNotContainKey("c");

        site.edit("kubectl-edit", configMap("a", "message: hello, unrelated: x"));
        site.deploy(values, options().planToken(token));
    }

    @Test
    void aTokenOfTheFirstReleaseStillApprovesItsPlan() {
        String token =
                site.releases.plan(Shop.CHART, site.request("{}").build()).token();

        assertThat(site.deploy("{}", options().planToken(token.replaceFirst("-\\w+$", "")))
                        .revision()
                        .number())
                .isEqualTo(1);
    }

    @Test
    void aPlanShowsNeitherDefaultsNorCounters() {
        String daemons = deployment("", "image: app").replace("Deployment", "DaemonSet");
        site.deploy(chart(daemons, SERVICE));

        String text = site.plan(chart(
                        daemons.replace("image: app", "image: app}, {name: log, image: log"),
                        SERVICE.replace("spec: {", "spec: {type: NodePort, ")))
                .diff()
                .text();

        assertThat(text.lines().filter(line -> line.startsWith("  ")))
                .containsExactly(
                        "  - spec.type: ClusterIP",
                        "  + spec.type: NodePort",
                        "  + spec.template.spec.containers[name=log].image: log");
    }

    @Test
    void driftShowsWhatPeopleAddedWithWhoAndWhen() {
        Instant start = Instant.now().minusSeconds(2);
        site.deploy(chart(deployment("", "image: app, env: [{name: A, value: b}]"), SERVICE, configMap("a", "a: b")));
        assertThat(site.releases.drift(site.id).text()).isEmpty();
        site.edit("kubectl-set", deployment("", "env: [{name: DEBUG, value: x}]"));
        site.edit("k9s", deployment("", "}, {name: sidecar, image: side"));
        site.edit("kubectl-patch", SERVICE.replace("ports: [{port: 80}]", "type: NodePort"));
        site.edit("kubectl-edit", configMap("a", "theirs: x"));
        site.edit("cloud-controller-manager", configMap("a, annotations: {seen: x}", ""));

        List<FieldChange> fields = site.releases.drift(site.id).objects().stream()
                .flatMap(change -> change.fields().stream())
                .toList();

        assertThat(fields)
                .extracting(field -> field.editor().manager() + " " + field.path() + " " + field.after())
                .contains(
                        "kubectl-set spec.template.spec.containers[name=app].env[name=DEBUG].value x",
                        "k9s spec.template.spec.containers[name=sidecar].image side",
                        "kubectl-patch spec.type NodePort",
                        "kubectl-edit data.theirs x")
                .noneMatch(line -> line.contains("seen"));
        assertThat(fields).allMatch(field -> field.editor().time().isAfter(start));
    }

    @Test
    void aBareRollbackToARevisionThatFailedSaysSoAndNamesTheLastGoodOne() {
        site.deploy("{}");
        failure(() -> site.deploy("{doomed: true}"));
        site.deploy("{}");

        site.releases.rollback(RollbackRequest.toRevision(
                site.id, 0, options().dryRun(OperationOptions.DryRun.CLIENT).build()));

        assertThat(site.log)
                .contains(
                        "Warning: this goes back to revision 2, which had failed; the last good one before it is revision 1");
    }

    /** Each field that the plan names has the value that it said, and no value that the chart can set changed unsaid. */
    private static void assertHappened(
            ReleaseDiff diff,
            Map<ObjectId, Map<String, String>> before,
            Map<ObjectId, Map<String, String>> after,
            String story) {
        for (Map.Entry<ObjectId, Map<String, String>> object : before.entrySet()) {
            ObjectId id = object.getKey();
            Optional<ObjectChange> change = diff.objects().stream()
                    .filter(found -> found.object().equals(id))
                    .findFirst();
            Map<String, String> old = object.getValue();
            Map<String, String> now = after.get(id);
            ObjectChange.Type type = change.map(ObjectChange::type).orElse(ObjectChange.Type.CHANGED);
            assertThat(old.isEmpty() && !now.isEmpty()).as(story).isEqualTo(type == ObjectChange.Type.ADDED);
            assertThat(!old.isEmpty() && now.isEmpty()).as(story).isEqualTo(type == ObjectChange.Type.REMOVED);
            if (type == ObjectChange.Type.CHANGED) {
                List<FieldChange> said = change.map(ObjectChange::fields).orElse(List.of());
                said.stream()
                        .filter(field ->
                                !id.kind().equals("Secret") && !field.path().endsWith("[*].name"))
                        .forEach(field -> assertThat(now.get(field.path()))
                                .as(field.path() + " in " + story)
                                .isEqualTo(field.after()));
                assertThat(Stream.concat(old.keySet().stream(), now.keySet().stream())
                                .filter(path -> path.matches("data\\..*|.*\\.(image|value|replicas|type)")
                                        && !path.startsWith("status")
                                        && !path.startsWith("metadata"))
                                .filter(path -> !Objects.equals(old.get(path), now.get(path))))
                        .as(story)
                        .isSubsetOf(said.stream().map(FieldChange::path).toList());
            }
        }
    }

    private Map<ObjectId, Map<String, String>> liveFields() {
        return Stream.of("v1 ConfigMap a", "v1 Secret s", "v1 Service web", "apps/v1 Deployment web")
                .map(name -> name.split(" "))
                .collect(Collectors.toMap(
                        name -> new ObjectId(name[0], name[1], site.namespace, name[2]), name -> new FlatFields(
                                        site.live(name[0], name[1], name[2]).map())
                                .all()));
    }

    private static List<String> generated(Random random) {
        String keys = pick(random, "a: one", "a: two", "a: one, b: one", "b: two");
        String env = pick(
                random,
                "",
                ", env: [{name: A, value: one}]",
                ", env: [{name: B, value: one}, {name: A, value: two}]",
                ", env: [{name: A, value: one}, {name: A, value: two}]");
        String spec = pick(random, "", "", "replicas: 0", "replicas: 2", "strategy: {type: Recreate}", "replicas: -1");
        return List.of(
                pick(random, "", configMap("a", keys), configMap("a", keys)),
                pick(random, "", "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {" + keys + "} }"),
                pick(
                        random,
                        "",
                        SERVICE,
                        SERVICE.replace("spec: {", "spec: {type: NodePort, "),
                        SERVICE.replace("spec: {", "spec: {clusterIP: None, ")),
                deployment(spec, "image: " + pick(random, "one", "two") + env));
    }

    private void editByHand(Random random) {
        switch (random.nextInt(6)) {
            case 0 -> site.edit("kubectl-set", deployment("", "image: hotfix"));
            case 1 -> site.edit("kubectl-scale", deployment("replicas: 3", ""));
            case 2 -> Site.CLUSTER.delete(site.ref("v1", "ConfigMap", "a"));
            case 3 ->
                site.edit(
                        "kubectl-label",
                        "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, labels: {team: red} } }");
            default -> {}
        }
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
