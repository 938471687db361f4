package io.jenkins.plugins.berth.cli.set;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.AgeKey;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.Project;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code berth set plan}, {@code apply} and {@code destroy} on a real API server. */
class SetApplyTest {
    private static final TestCluster SANDBOX = TestCluster.shared();
    /** A release fails, after it has made its revision, if its values have {@code broken}. */
    private static final String BREAKABLE =
            """
            >> dump/templates/pod.yaml
            {{- if .Values.broken }}
            apiVersion: v1
            kind: Pod
            metadata:
              name: {{ .Release.Name }}
              annotations: {helm.sh/hook: "post-install,post-upgrade", sandbox.berth.jenkins.io/exit-code: "1"}
            spec: {restartPolicy: Never, containers: [{name: a, image: a}]}
            {{- end }}
            """;

    private final String namespace = SANDBOX.newNamespace();
    private Helmfile set;

    @BeforeEach
    void project(@TempDir Path directory) {
        set = new Helmfile(directory, BREAKABLE);
        set.terminal =
                set.terminal.withVariable("KUBECONFIG", SANDBOX.kubeconfig()).withVariable("HELM_NAMESPACE", namespace);
    }

    @Test
    void plansAppliesLeavesTheUnchangedAloneAndDestroys() {
        set.project.write(
                "dump/templates/hook.yaml",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Release.Name }}-hook, annotations: {helm.sh/hook: pre-upgrade}}}");
        releases("name: api, needs: [db], values: [{v: 1}]", "name: db", "name: old");
        assertThat(set.berth("plan --exit-code").status()).isEqualTo(2);
        assertThat(states("apply")).containsExactly("db done", "old done", "api done");
        assertThat(set.berth("plan --exit-code").succeeded()).contains("PLAN: 3 unchanged");

        releases("name: api, needs: [db], values: [{v: 2}]", "name: db", "name: old, installed: false");
        assertThat(set.berth("plan").succeeded())
                .contains("upgrade " + namespace + "/api to revision 2", "1 to upgrade, 1 to uninstall, 1 unchanged");
        assertThat(states("apply")).containsExactly("db unchanged", "old done", "api done");
        assertThat(revisions()).containsExactly("api.v1", "api.v2", "db.v1");

        assertThat(set.berth("destroy").err()).containsSubsequence("/api] Uninstalling", "/db] Uninstalling");
        assertThat(revisions()).isEmpty();
    }

    @Test
    void checksAllMembersBeforeItChangesAny() {
        set.project.write(
                "bad/a.yaml", "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 99999}]}}");
        set.project.write("twin/a.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: db}}");

        releases("name: db", "name: api, needs: [db], values: [absent.yaml]", "name: web, chart: ./bad, needs: [db]");
        assertThat(set.berth("apply").failed()).contains("/api: ", "absent.yaml", "/web: ", "99999");
        releases("name: db", "name: web, chart: ./twin, needs: [db]");
        assertThat(set.berth("apply").failed()).contains("can belong to only one release");

        assertThat(revisions()).isEmpty();
    }

    @Test
    void saysWhichMembersWereDoneFailedOrNeverStarted() {
        releases("name: db", "name: api, needs: [db], values: [{broken: true}]", "name: web, needs: [api]");

        assertThat(states("apply")).containsExactly("db done", "api failed", "web not started");
        assertThat(revisions()).containsExactly("api.v1", "db.v1");
    }

    @Test
    void undoesAllThatTheRunChangedInReverseOrder() {
        releases("name: db, historyMax: 1, values: [{v: 1}]", "name: old", "name: same");
        set.berth("apply").succeeded();
        SANDBOX.client()
                .resource("{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"adopted\"}}")
                .inNamespace(namespace)
                .create();
        releases(
                "name: db, historyMax: 1, values: [{v: 2}]",
                "name: old, installed: false",
                "name: same",
                "name: adopted, takeOwnership: true",
                "name: api, needs: [db, adopted]",
                "name: web, needs: [api], values: [{broken: true}]");

        String log = set.berth("apply --rollback-on-failure").failed();

        assertThat(log)
                .contains("1 failed, 4 undone, 1 unchanged")
                .containsSubsequence("Undoing", "/api] ", "/db] ", "/old] ");
        assertThat(Stream.of("db", "old", "api", "web").map(this::values))
                .containsExactly("{\"v\":1}", "{}", null, null);
        assertThat(SANDBOX.client()
                        .configMaps()
                        .inNamespace(namespace)
                        .withName("adopted")
                        .get())
                .isNotNull();
    }

    @Test
    void stableForFailsAMemberThatIsReadyUntilItCrashes() {
        set.project.write(
                "crashing/a.yaml",
                """
                apiVersion: v1
                kind: Pod
                metadata:
                  name: api
                  annotations: {sandbox.berth.jenkins.io/fail: crash-loop, sandbox.berth.jenkins.io/run-time: 1s}
                spec: {containers: [{name: a, image: a}]}
                """);
        releases("name: api, chart: ./crashing", "name: web, needs: [api]");

        assertThat(states("apply --stable-for 5m --grace-period 0s")).containsExactly("api failed", "web not started");
    }

    @Test
    void aTokenCoversEveryMember() {
        releases("name: db", "name: api, needs: [db], values: [{v: 1}]");
        String token = token();

        releases("name: db", "name: api, needs: [db], values: [{v: 2}]");
        assertThat(set.berth("apply --plan " + token).failed()).contains("Plan again");
        assertThat(revisions()).isEmpty();
        releases("name: db", "name: api, needs: [db], values: [{v: 1}]");
        set.berth("apply --plan " + token).succeeded();

        set.terminal
                .run("upgrade", "db", set.project.directory().resolve("dump"))
                .succeeded();
        assertThat(set.berth("apply --plan " + token).failed()).contains("Plan again");
    }

    @Test
    void carriesOnAfterAKillAndStillUndoesWhatCameBeforeIt() throws IOException, InterruptedException {
        releases("name: db, values: [{v: 1}]");
        set.berth("apply").succeeded();
        set.project.script("once", "[ -e killed ] || { touch killed; kill -9 $PPID; }");
        releases(
                "name: db, values: [{v: 2}]",
                "name: api, needs: [db], values: [{broken: true}], hooks: [{events: [presync], command: ./once}]");
        String apply = "apply --rollback-on-failure --plan " + token();

        assertThat(Outcome.of(set.terminal.spawn(set.words("set " + apply))).status())
                .isEqualTo(137);
        assertThat(values("db")).isEqualTo("{\"v\":2}");

        assertThat(states(apply)).containsExactly("db undone", "api failed");
        assertThat(values("db")).isEqualTo("{\"v\":1}");
        assertThat(set.berth(apply).failed()).contains("an earlier attempt at this run failed");
        assertThat(revisions()).containsExactly("db.v1", "db.v2", "db.v3");
    }

    @Test
    void withoutATokenItCarriesOnWithAKilledRunButNotWithOneThatEnded() {
        String apply = "apply --rollback-on-failure";
        releases("name: db, values: [{v: 1}]", "name: old");
        set.berth(apply).succeeded();
        assertThat(states(apply)).containsExactly("db unchanged", "old unchanged");
        set.project.script("once", "[ -e killed ] || { touch killed; kill -9 $PPID; }");
        releases(
                "name: db, values: [{v: 2}]",
                "name: old, installed: false",
                "name: api, needs: [db], values: [{broken: true}], hooks: [{events: [presync], command: ./once}]");
        assertThat(Outcome.of(set.terminal.spawn(set.words("set " + apply))).status())
                .isEqualTo(137);
        assertThat(Stream.of("db", "old").map(this::values)).containsExactly("{\"v\":2}", null);

        assertThat(set.berth(apply).failed()).contains("Carrying on", "1 failed, 2 undone");
        assertThat(Stream.of("db", "old").map(this::values)).containsExactly("{\"v\":1}", "{}");

        assertThat(set.berth(apply).failed()).contains("1 failed, 2 undone").doesNotContain("Carrying on");
        assertThat(revisions()).contains("db.v5");
    }

    @Test
    void afterAKillOtherValuesMakeANewRun() {
        set.project.script("once", "[ -e killed ] || { touch killed; kill -9 $PPID; }");
        String api = "name: api, needs: [db], hooks: [{events: [presync], command: ./once}]";
        releases("name: db, values: [{v: 1}]", api);
        Outcome.of(set.terminal.spawn(set.words("set apply --rollback-on-failure")));
        assertThat(revisions()).containsExactly("db.v1");

        releases("name: db, values: [{v: 2}]", api);

        assertThat(states("apply --rollback-on-failure")).containsExactly("db done", "api done");
        assertThat(values("db")).isEqualTo("{\"v\":2}");
    }

    @Test
    void aMemberIsCheckedAgainAtItsTurnIfTheRulesHaveChangedOrItHasHooks() {
        set.project.writeAll(
                """
                >> limits/a.yaml
                {apiVersion: v1, kind: LimitRange, metadata: {name: limits}, spec: {limits: []}}
                >> hooked/a.yaml
                {apiVersion: v1, kind: ConfigMap, metadata: {name: hooked}}
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: {helm.sh/hook: pre-install}}}
                """);
        releases("name: limits, chart: ./limits", "name: limited, needs: [limits]", "name: hooked, chart: ./hooked");

        try (FaultyProxy proxy = FaultyProxy.to(SANDBOX)) {
            set.berth("apply --kube-apiserver " + proxy.server()).succeeded();

            assertThat(Stream.of("limited", "hooked")).allSatisfy(name -> assertThat(proxy.calls())
                    .filteredOn(call -> call.target().contains("/configmaps/" + name + "?dryRun"))
                    .hasSize(2));
        }
    }

    @Test
    void aPlanListsEachNamespacesRevisionsOnceAndTellsTheMembersApart() {
        String other = SANDBOX.newNamespace();
        releases("name: db", "name: db, namespace: " + other);
        set.berth("apply").succeeded();
        releases("name: db", "name: api", "name: db, values: [{v: 2}], namespace: " + other);

        try (FaultyProxy proxy = FaultyProxy.to(SANDBOX)) {
            assertThat(set.berth("plan --kube-apiserver " + proxy.server()).succeeded())
                    .contains("upgrade " + other + "/db to revision 2", "1 to install, 1 to upgrade, 1 unchanged");

            assertThat(proxy.calls())
                    .filteredOn(
                            call -> call.method().equals("GET") && call.target().contains("/secrets?"))
                    .hasSize(2);
        }
    }

    @Test
    void aSignalStopsTheRunningMemberAndStartsNoOther() throws IOException, InterruptedException {
        releases(
                "name: db",
                "name: api, needs: [db], hooks: [{events: [presync], command: sh, args: [-c, 'touch begun; sleep 300']}]",
                "name: web, needs: [api]");
        Process process = set.terminal.spawn(set.words("set apply")).start();
        Eventually.holds("the hook", () -> Files.exists(set.project.directory().resolve("begun")));

        process.destroy();

        assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        assertThat(revisions()).containsExactly("db.v1");
    }

    @Test
    void aMemberWaitsOnlyForItsOwnNeeds() {
        set.project.script("await", "until [ -e done ]; do sleep 0.05; done");
        releases(
                "name: slow, hooks: [{events: [presync], command: ./await}]",
                "name: db",
                "name: api, needs: [db], hooks: [{events: [postsync], command: touch, args: [done]}]");

        assertThat(states("apply --concurrency 2")).containsExactly("slow done", "db done", "api done");
    }

    @Test
    void twoSetsThatOrderSharedMembersOppositelyBothEnd(@TempDir Path elsewhere) {
        releases("name: a, values: [{by: 1}]", "name: b, needs: [a], values: [{by: 1}]");
        Helmfile other = new Helmfile(
                elsewhere,
                ">> helmfile.yaml\nreleases: [{name: a, chart: ./dump, needs: [b]}, {name: b, chart: ./dump}]\n");
        other.terminal = set.terminal;

        CompletableFuture<Outcome> second = CompletableFuture.supplyAsync(() -> other.berth("apply"));

        assertThat(List.of(set.berth("apply"), second.join())).allSatisfy(Outcome::succeeded);
    }

    @Test
    void aMemberMayUseTheKindsAndNamespacesOfThoseItNeeds() {
        String group = TestCluster.uniqueName() + ".example.org";
        String made = TestCluster.uniqueName();
        set.project.write(
                "operator/a.yaml",
                """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: things.%s}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: Thing, plural: things}
                  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: %2$s}}
                """
                        .formatted(group, made));
        set.project.write(
                "user/a.yaml",
                """
                {apiVersion: %s/v1, kind: Thing, metadata: {name: a}}
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: %s}}
                """
                        .formatted(group, made));

        releases("name: operator, chart: ./operator", "name: user, chart: ./user");
        assertThat(set.berth("plan").failed()).contains("Thing");
        releases("name: user, chart: ./user, disableValidationOnInstall: true, suppressDiff: true, namespace: " + made);
        assertThat(set.berth("plan").succeeded())
                .contains("Thing " + made + "/a added")
                .doesNotContain("metadata");
        releases("name: operator, chart: ./operator", "name: user, chart: ./user, needs: [operator]");

        assertThat(states("apply --plan " + token())).containsExactly("operator done", "user done");
        set.berth("destroy").succeeded();
    }

    @Test
    void runsHooksInHelmfilesOrder() {
        set.project.script("note", "echo \"$1\" >> events");
        String hooks =
                "hooks: [{events: [prepare, preapply, presync, postsync, preuninstall, postuninstall, cleanup], command: ./note, args: ['{{ .Release.Name }}:{{ .Event.Name }}']}]";
        releases("name: a, " + hooks);

        set.berth("apply").succeeded();
        set.berth("destroy").succeeded();

        assertThat(set.project.read("events").lines())
                .containsExactly(
                        "a:prepare",
                        "a:preapply",
                        "a:presync",
                        "a:postsync",
                        "a:cleanup",
                        "a:preuninstall",
                        "a:postuninstall");
    }

    @Test
    void deploysToTheContextOfEachMember() {
        String elsewhere = SANDBOX.newNamespace();
        Map<String, Object> config = Yaml.readMap(SANDBOX.kubeconfigText(), "kubeconfig");
        Map<String, Object> context = Tree.copy(
                Tree.of(config, "contexts").items().get(0).at("context").map());
        context.put("namespace", elsewhere);
        Tree.of(config, "contexts").list().add(Map.of("name", "far/away", "context", context));
        set.terminal = new Terminal().withVariable("KUBECONFIG", set.project.write("kubeconfig", Yaml.write(config)));
        releases("name: db, kubeContext: far/away", "name: api, namespace: " + namespace + ", needs: [far/away//db]");

        assertThat(set.berth("apply").succeeded()).contains("far/away/" + elsewhere + "/db");
        assertThat(revisions()).containsExactly("api.v1");
    }

    @Test
    void secretsReachNoPlanOrLog() {
        AgeKey key = AgeKey.generate();
        key.encrypt(set.project.write("state.yaml", "token: hunter-state\n"));
        key.encrypt(set.project.write("own.yaml", "password: hunter-own\n"));
        set.project.writeAll(
                """
                >> helmfile.yaml
                environments: {default: {secrets: [state.yaml]}}
                ---
                releases:
                  - name: a
                    chart: ./dump
                    secrets: [own.yaml]
                    values: [a.yaml.gotmpl]
                    hooks: [{events: [presync], showlogs: true, command: echo, args: ["said {{ .Values.token }}"]},
                        {events: [presync], command: sh, args: [-c, 'printf "%8186s%s\n" long "$0" >&2; sops -d own.yaml >&2', "{{ .Values.token }}"]}]
                >> a.yaml.gotmpl
                url: db://{{ .Values.token }}@db
                shouted: {{ upper .Values.token }}
                run: {{ exec "sh" (list "-c" "echo complained $0 >&2; echo fine" .Values.token) }}
                """);
        set.terminal = set.terminal
                .withVariable("PATH", Project.pathWith(Program.SOPS))
                .withVariable("SOPS_AGE_KEY", key.secret());

        String shown = List.of(set.berth("plan"), set.berth("apply -o json")).toString();
        set.project.write("a.yaml.gotmpl", "{{ fail .Values.token }}");

        assertThat(shown + set.berth("plan").failed())
                .contains("data.values", "said ", "complained ****", "long****", "password: ****")
                .doesNotContainIgnoringCase("hunter");
        assertThat(values("a")).contains("hunter-own", "db://hunter-state@db");
    }

    private void releases(String... releases) {
        set.project.write(
                "helmfile.yaml",
                Stream.of(releases)
                        .map(keys -> "  - {" + keys + (keys.contains("chart:") ? "" : ", chart: ./dump") + "}\n")
                        .collect(Collectors.joining("", "releases:\n", "")));
    }

    private String token() {
        return Tree.of(Json.read(set.berth("plan -o json").succeeded(), "plan"), "token")
                .string();
    }

    private List<String> states(String line) {
        Outcome outcome = set.berth(line + " -o json");
        assertThat(outcome.out()).as(outcome.err()).isNotEmpty();
        List<String> states = Tree.of(Json.read(outcome.out(), "result"), "members").items().stream()
                .map(member ->
                        member.at("name").string() + " " + member.at("state").string())
                .toList();
        assertThat(outcome.status())
                .as(outcome.err())
                .isEqualTo(states.toString().contains("failed") ? 1 : 0);
        return states;
    }

    private List<String> revisions() {
        return SANDBOX.client().secrets().inNamespace(namespace).list().getItems().stream()
                .map(secret -> secret.getMetadata().getName().replace("sh.helm.release.v1.", ""))
                .toList();
    }

    private String values(String release) {
        var configMap = SANDBOX.client()
                .configMaps()
                .inNamespace(namespace)
                .withName(release)
                .get();
        return configMap == null ? null : configMap.getData().get("values");
    }
}
