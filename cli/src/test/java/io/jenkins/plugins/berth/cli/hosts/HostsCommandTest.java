package io.jenkins.plugins.berth.cli.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Execution(ExecutionMode.CONCURRENT)
@Timeout(300)
class HostsCommandTest {
    private static final String WEB =
            "[web]\nweb1:2222 ansible_host=127.0.0.1 ansible_user=deploy ansible_password=hunter2\n";

    private Rigs rigs;
    private Terminal terminal;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rigs = new Rigs(folder);
        terminal = rigs.terminal;
    }

    @Test
    void listPrintsVariablesInAnsiblesOrderAndNeedsNoCluster() {
        String inventory =
                "[web]\nb f=1.0 big=123456789012345678901234567890 m=\"{80: None}\"\na:2 ansible_password=hunter2\n";

        assertThat(new Terminal()
                        .withInput(inventory)
                        .run("hosts", "list", "-i", "-", "-o", "json")
                        .succeeded())
                .isEqualTo("{\"b\":{\"big\":123456789012345678901234567890,\"f\":1.0,\"m\":{\"80\":null}},"
                        + "\"a\":{\"ansible_password\":\"hunter2\",\"ansible_port\":2}}\n");
        assertThat(new Terminal()
                        .withInput(inventory)
                        .run("hosts", "list", "-i", "-", "web:!b")
                        .succeeded())
                .isEqualToNormalizingWhitespace("HOST ADDRESS PORT USER GROUPS a a 2 web");
        assertThat(new Terminal()
                        .withInput(inventory)
                        .run("hosts", "list", "-i", "-", "-o", "yaml")
                        .succeeded())
                .contains("big: 123456789012345678901234567890");
    }

    @Test
    void allHostsAreDeployedInBatchesWithNoClusterAndThePlaybookSeesTheWholeInventory(@TempDir Path folder)
            throws Exception {
        Files.writeString(
                folder.resolve("hosts.ini"), "[web]\nweb[1:5]\n[db]\ndb1\n[all:vars]\nansible_connection=local\n");
        Files.writeString(folder.resolve("ansible.cfg"), "[defaults]\ninventory = hosts.ini\n");
        Files.writeString(
                folder.resolve("site.yml"),
                """
                - hosts: web
                  gather_facts: false
                  tasks:
                    - debug: {msg: "{{ inventory_hostname }} uses {{ groups['db'][0] }}"}
                    - assert: {that: inventory_hostname != 'web4'}
                """);
        Terminal local = new Terminal()
                .withVariable("BERTH_CLAIMS_DIR", folder.resolve("claims"))
                .withVariable("LC_ALL", "C.UTF-8");
        String play = Program.ANSIBLE_PLAYBOOK.path() + " -i hosts.ini --limit \"$BERTH_HOSTS\" site.yml";

        Outcome outcome = Outcome.of(local.spawn("hosts", "claim", "web", "--all", "--batch=2", "--", "sh", "-c", play)
                .directory(folder.toFile()));

        assertThat(outcome.out()).contains("web1 uses db1", "web4 uses db1").doesNotContain("web5");
        assertThat(outcome.err())
                .contains("Claimed web1, web2 (batch 1 of 3)")
                .endsWith("Stopped at web3, web4 (batch 2 of 3). Done: web1, web2. Not started: web5.\n");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(local.run("hosts", "status", "-o", "json").succeeded()).isEqualTo("{\"claims\":[]}\n");
        assertThat(local.run("hosts", "claim", "-i", folder.resolve("hosts.ini"), "web", "--", "true")
                        .err())
                .matches("Claimed web. \\(1 of 5 matching hosts\\)\n");
        assertThat(local.run("hosts", "claim", "--batch=2", "--", "true").failed())
                .contains("--batch needs --all");
    }

    @Test
    void inventoriesComeFromConfigMapsSecretsAndWorkloads() {
        rigs.create(
                """
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: rigs}, data: {a.ini: one, b.yml: "g: {hosts: two}"}}
                ---
                {apiVersion: v1, kind: Secret, metadata: {name: rigs}, stringData: {hosts: three, password: hunter2}}
                ---
                apiVersion: v1
                kind: ReplicationController
                metadata: {name: rigs, annotations: {kansible.fabric8.io/host-inventory: four}}
                spec: {replicas: 0, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}
                """);
        Map.of(
                        "configmap/rigs", "{\"one\":{},\"two\":{}}",
                        "cm/rigs/b.yml", "{\"two\":{}}",
                        "secret/rigs/hosts", "{\"three\":{}}",
                        "rc/rigs", "{\"four\":{}}")
                .forEach((source, hosts) -> assertThat(
                                terminal.run("hosts", "list", "--inventory-from", source, "-o", "json")
                                        .succeeded())
                        .isEqualTo(hosts + "\n"));
        assertThat(terminal.run("hosts", "list", "--inventory-from", "secret/rigs/x")
                        .failed())
                .contains("no key x; it has [hosts, password]");
        assertThat(terminal.run("hosts", "list", "--inventory-from", "secret/rigs")
                        .failed())
                .contains("name one");
    }

    @Test
    void claimSetsTheVariablesCleansUpAndReturnsTheCommandsStatus() throws IOException {
        String script = "echo $BERTH_HOST $BERTH_HOST_USER@$BERTH_HOST_ADDRESS:$BERTH_HOST_PORT"
                + " $(grep -c web1 $ANSIBLE_INVENTORY) $ANSIBLE_INVENTORY >$OUT; exit 7";

        Outcome outcome = terminal.run("hosts", "claim", "-i", rigs.inventory(WEB), "web", "--", "sh", "-c", script);

        assertThat(outcome.status()).as(outcome.err()).isEqualTo(7);
        String[] words = rigs.awaitOutput().split(" ", -1);
        assertThat(words).startsWith("web1", "deploy@127.0.0.1:2222", "2");
        assertThat(Path.of(words[3])).doesNotExist();
        assertThat(terminal.run("hosts", "claim", "-i", rigs.inventory(WEB), "--", "no-such-program")
                        .failed())
                .contains("cannot run no-such-program: No such file");
        rigs.assertNoClaims();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            a ansible_user=u               | db  | no host of
            a                              | all | the host a of
            a ansible_user=u ansible_host= | all | has no address
            """)
    void aClaimThatCannotWorkFailsBeforeAnyClusterIsAsked(String host, String pattern, String message)
            throws IOException {
        assertThat(new Terminal()
                        .run("hosts", "claim", "-i", rigs.inventory(host), pattern, "--", "true")
                        .failed())
                .contains(message);
    }

    @Test
    void statusShowsAHolderAndReleaseStopsItsCommand() throws IOException {
        Path inventory = rigs.inventory(WEB + "[db]\ndb1\n");
        CompletableFuture<Outcome> holder = Rigs.inBackground(() -> terminal.run(
                "hosts",
                "claim",
                "-i",
                inventory,
                "web",
                "--holder",
                "alice",
                "--lease-duration",
                "2m",
                "--",
                "sh",
                "-c",
                "sleep 600 & echo $! >$OUT; wait"));
        String grandchild = rigs.awaitOutput();

        assertThat(terminal.run("hosts", "status", "-i", inventory).succeeded())
                .containsPattern("web1\\s+holding\\s+alice")
                .containsPattern("db1\\s+free");
        assertThat(terminal.run("hosts", "claim", "-i", inventory, "web", "--no-wait", "--", "true")
                        .failed())
                .contains("web1 is held by alice");
        assertThat(TestCluster.shared()
                        .client()
                        .leases()
                        .inNamespace(rigs.namespace)
                        .list()
                        .getItems()
                        .toString())
                .contains("holderIdentity=alice")
                .doesNotContain("hunter2");
        assertThat(terminal.run("hosts", "release", "db1").failed()).contains("db1 is not held");
        assertThat(terminal.run("hosts", "release", "web1").succeeded()).contains("Released web1 from alice");

        assertThat(holder.join().failed()).contains("lost the claim on web1: it was released by");
        assertThat(Rigs.isRunning(grandchild)).isFalse();
        rigs.assertNoClaims();
    }

    @Test
    void aKilledHoldersCommandIsStoppedAndTheHolderGetsItsHostBack() throws Exception {
        Path inventory = rigs.inventory("rig[1:20] ansible_user=u");
        Process berth = terminal.spawn(
                        "hosts",
                        "claim",
                        "-i",
                        inventory,
                        "--holder",
                        "me",
                        "--lease-duration",
                        "5m",
                        "--",
                        "sh",
                        "-c",
                        "echo $$ $BERTH_HOST >$OUT; exec sleep 600")
                .start();
        String[] pidAndHost = rigs.awaitOutput().split(" ", -1);

        berth.destroyForcibly().waitFor();

        Eventually.holds("the command to be stopped", () -> !Rigs.isRunning(pidAndHost[0]));
        assertThat(terminal.run("hosts", "claim", "-i", inventory, "--holder", "me", "--", "true")
                        .err())
                .isEqualTo("Claimed " + pidAndHost[1] + " (1 of 20 matching hosts)\n");
        rigs.assertNoClaims();
    }

    @Test
    void pruneDeletesOnlyRunningPodsWhoseHostHasLeft() throws IOException {
        String left = "kansible.fabric8.io/host-name: web2";
        Map.of(
                        "left",
                        left,
                        "present",
                        "kansible.fabric8.io/host-name: web1",
                        "unrelated",
                        "a: b",
                        "pending",
                        left + ", " + TestCluster.SIMULATE + "fail: unschedulable",
                        "other-pool",
                        left + ", berth.jenkins.io/host-pool: other",
                        "other-inventory",
                        left + ", berth.jenkins.io/inventory-from: deployment/other")
                .forEach((name, annotations) -> rigs.create("apiVersion: v1\nkind: Pod\nmetadata: {name: " + name
                        + ", annotations: {" + annotations + "}}\nspec: {containers: [{name: c, image: i}]}"));
        var pods = TestCluster.shared().client().pods().inNamespace(rigs.namespace);
        Eventually.holds(
                "the pods to run",
                () -> pods.withField("status.phase", "Running")
                                .list()
                                .getItems()
                                .size()
                        == 5);
        Path inventory = rigs.inventory(WEB);

        assertThat(terminal.run("hosts", "prune", "-i", inventory, "typo").failed())
                .contains("nothing was done");
        assertThat(terminal.run("hosts", "prune", "-i", inventory, "--dry-run").succeeded())
                .startsWith("Would delete pod left,");
        assertThat(terminal.run("hosts", "prune", "-i", inventory).succeeded())
                .isEqualTo("Deleted pod left, whose host web2 has left the inventory\n");
        Eventually.holds("the pod to go", () -> pods.withName("left").get() == null);
        assertThat(pods.list().getItems()).hasSize(5);
    }
}
