package io.jenkins.plugins.berth.cli.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import io.jenkins.plugins.berth.testing.TestSshd;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
@Timeout(300)
class RemoteCommandTest {
    @TempDir
    Path folder;

    private TestSshd sshd;
    private Rigs rigs;
    private String host;

    @BeforeEach
    void setUp() throws IOException {
        sshd = new TestSshd(folder);
        rigs = new Rigs(folder);
        host = sshd.inventoryLine("rig") + " ansible_user=" + TestSshd.USER + " ansible_ssh_private_key_file="
                + sshd.key();
    }

    @AfterEach
    void stopSshd() {
        if (sshd != null) {
            sshd.close();
        }
    }

    @Test
    void runStreamsBytesBothWaysPassesTextAsDataAndReturnsTheStatus() throws Exception {
        String awkward = "it's $(touch x) `y` \"z\" \\n\nsecond line\n";
        Path input = Files.write(folder.resolve("input"), new byte[] {'i', 'n', 0, '\r', '\n'});
        ProcessBuilder berth = rigs.terminal
                .withVariable("NOTE", awkward)
                .withVariable("PRIVATE", "kept")
                .withVariable("BERTH_SSH_PASSPHRASE", TestSshd.PASSPHRASE)
                .spawn(run(
                        "--private-key",
                        sshd.lockedKey(),
                        "--export",
                        "NOTE,UNSET",
                        "--",
                        "sh",
                        "-c",
                        "cat; printf '%s|%s|%s' \"$NOTE\" \"$1\" \"$PRIVATE\"; echo oops >&2; exit 42",
                        "sh",
                        awkward))
                .redirectInput(input.toFile());

        Outcome outcome = Outcome.of(berth);

        assertThat(outcome.err()).isEqualTo("Warning: UNSET is not set, and is not exported\nClaimed rig\noops\n");
        assertThat(outcome.out()).isEqualTo("in\0\r\n" + awkward + "|" + awkward + "|");
        assertThat(outcome.status()).isEqualTo(42);
        rigs.assertNoClaims();
    }

    @Test
    void aHostMustShowAKeyThatIsOnFile() throws IOException {
        Path known = sshd.knownHosts();
        String genuine = Files.readString(known);
        String name = genuine.substring(0, genuine.indexOf(' ') + 1);

        Files.writeString(known, name + Files.readString(Path.of(sshd.key() + ".pub")));
        assertThat(rigs.terminal.run(run("--accept-new-host-key", "--", "true")).failed())
                .contains("cannot log in to rig", "differs from the one in");
        Files.writeString(known, genuine + "@revoked " + genuine);
        assertThat(rigs.terminal.run(run("--", "true")).failed()).contains("is revoked");
        Files.writeString(known, "# nothing yet");
        assertThat(rigs.terminal.run(run("--", "true")).failed()).contains("is not in " + known);
        rigs.terminal.run(run("--accept-new-host-key", "--", "true")).succeeded();
        Program.SSH_KEYGEN.run("-H", "-f", known).succeeded();
        assertThat(rigs.terminal.run(run("--", "kill -TERM $$")).status()).isEqualTo(143);
        assertThat(rigs.terminal
                        .run(run("--private-key", sshd.lockedKey(), "--", "true"))
                        .failed())
                .contains("BERTH_SSH_PASSPHRASE does not unlock it", "accepts no key");
        rigs.assertNoClaims();
    }

    @Test
    void opensshsConfigurationAndAgentLeadThroughAJumpHost() throws Exception {
        Path socket = folder.resolve("agent");
        Path keygen = Program.SSH_KEYGEN.path();
        Process agent = new ProcessBuilder(keygen.resolveSibling("ssh-agent").toString(), "-D", "-a", socket.toString())
                .start();
        Path inner = Files.createDirectory(folder.resolve("inner"));
        try (TestSshd behind = new TestSshd(inner)) {
            Eventually.holds("the agent", () -> Files.exists(socket));
            ProcessBuilder add = new ProcessBuilder(
                    keygen.resolveSibling("ssh-add").toString(), sshd.key().toString());
            add.environment().put("SSH_AUTH_SOCK", socket.toString());
            Outcome.of(add).succeeded();
            Path ssh = Files.createDirectories(folder.resolve(".ssh/conf.d")).getParent();
            Files.writeString(
                    ssh.resolve("config"),
                    "Include conf.d/*\r\nHost *\r\n  HostName 127.0.0.1\r\n  User " + TestSshd.USER);
            Files.writeString(
                    ssh.resolve("conf.d/rigs"),
                    """
                    Host gate
                      Port %s
                      UserKnownHostsFile ~/known_hosts
                      IdentityFile ~/inner/key
                    Host rig? !rig2 # the second has its own way
                      ProxyJump gate
                    Host rig?
                      Port=%s
                      IdentityFile "%%d/inner/key"
                      UserKnownHostsFile ~/inner/known_hosts
                    """
                            .formatted(portOf(sshd), portOf(behind)));
            Path inventory =
                    rigs.inventory("rig1\nrig2 ansible_ssh_common_args='-o ProxyCommand=\"ssh -q -W %h:%p gate\"'\n");
            Object[] command = {
                "hosts", "run", "-i", inventory, "--claims-dir", folder, "--all", "--", "test $HOME = " + inner
            };

            assertThat(rigs.terminal.run(command).failed())
                    .contains("cannot log in to the jump host gate", "Not started: rig2");
            assertThat(rigs.terminal
                            .withVariable("SSH_AUTH_SOCK", socket)
                            .run(command)
                            .err())
                    .endsWith("Done: rig1, rig2.\n");
            assertThat(TestSshd.textOf(folder.resolve("sshd.log")).lines())
                    .filteredOn(line -> line.startsWith("Accepted"))
                    .hasSize(2);
        } finally {
            agent.destroy();
        }
    }

    private static String portOf(TestSshd server) {
        return server.inventoryLine("rig").replaceFirst(".*ansible_port=(\\d+).*", "$1");
    }

    @Test
    void theRemoteCommandEndsWhenBerthIsKilled() throws Exception {
        Process berth = rigs.terminal
                .spawn(run("-e", "OUT", "--", "trap '' TERM; sleep 600 & echo $! >$OUT; wait"))
                .start();
        String remote = rigs.awaitOutput();

        berth.destroyForcibly().waitFor();

        Eventually.holds("the remote command to end", () -> !Rigs.isRunning(remote));
    }

    @Test
    void aReaderThatGoesAwayEndsTheCommandAndTheClaim() throws Exception {
        Process berth = rigs.terminal.spawn(run("--", "yes")).start();
        assertThat(berth.getInputStream().read()).isEqualTo('y');

        berth.getInputStream().close();

        assertThat(berth.waitFor()).isOne();
        rigs.assertNoClaims();
    }

    @Test
    void aPodHoldsAHostOfItsDeploymentsInventoryAndForwardsItsPorts() throws Exception {
        int containerPort = TestSshd.freePort();
        rigs.create(
                """
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: app, annotations: {kansible.fabric8.io/host-inventory: "HOST"}}
                spec:
                  selector: {matchLabels: {app: app}}
                  template:
                    metadata: {labels: {app: app}}
                    spec: {containers: [{name: c, image: i, ports: [{containerPort: PORT}]}]}
                """
                        .replace("PORT", String.valueOf(containerPort))
                        .replace("HOST", host));
        var pods = TestCluster.shared().client().pods().inNamespace(rigs.namespace);
        String pod = Eventually.value("a pod", () -> pods.list().getItems(), found -> !found.isEmpty())
                .get(0)
                .getMetadata()
                .getName();
        try (ServerSocket service = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int extraPort = TestSshd.freePort();
            CompletableFuture<Outcome> run = Rigs.inBackground(() -> rigs.terminal
                    .withVariable("POD_NAME", pod)
                    .withVariable("KANSIBLE_EXPORT_ENV_VARS", "OUT POD_NAME")
                    .run(
                            "hosts",
                            "run",
                            "--known-hosts",
                            sshd.knownHosts(),
                            "--bind",
                            "127.0.0.1",
                            "-L",
                            extraPort + ":" + service.getLocalPort(),
                            "--",
                            "echo $$ >$OUT; exec sleep 600"));
            String remote = rigs.awaitOutput();

            assertThat(pods.withName(pod).get().getMetadata().getAnnotations())
                    .containsEntry("kansible.fabric8.io/host-name", "rig")
                    .containsEntry("kansible.fabric8.io/host-address", "127.0.0.1");
            assertThat(rigs.terminal.run("hosts", "status").succeeded()).containsPattern("rig\\s+holding\\s+" + pod);
            try (Socket client = new Socket(InetAddress.getLoopbackAddress(), extraPort);
                    Socket served = service.accept()) {
                served.getOutputStream().write('!');
                assertThat(client.getInputStream().read()).isEqualTo('!');
            }
            assertThatThrownBy(() -> new ServerSocket(containerPort, 1, InetAddress.getLoopbackAddress()).close())
                    .hasMessageContaining("in use");

            pods.withName(pod).delete();

            assertThat(run.join().failed()).contains("lost the claim on rig");
            assertThat(Rigs.isRunning(remote)).isFalse();
        }
    }

    @Test
    void aPlaybookReachesOnlyTheClaimedHostWithItsGroupsVariables() throws IOException {
        Path inventory = rigs.inventory("[rigs]\n" + host + "\nother\n");
        Files.writeString(
                Files.createDirectory(folder.resolve("group_vars")).resolve("rigs.yml"), "colour: '{{ 6 * 7 }}'");
        Path playbook = Files.writeString(
                Files.createDirectory(folder.resolve("play")).resolve("site.yml"),
                """
                - hosts: all
                  gather_facts: false
                  tasks:
                    - raw: echo {{ ansible_play_hosts_all | join }} {{ colour }} ${SSH_CLIENT%% *} >$HOME/out
                """);

        rigs.terminal
                .withVariable("LC_ALL", "C.UTF-8")
                .run(
                        "hosts",
                        "claim",
                        "-i",
                        inventory,
                        "rig",
                        "--lease-duration",
                        "2m",
                        "--",
                        "sh",
                        "-c",
                        "\"$@\" </dev/null >$OUT.log 2>&1",
                        "sh",
                        Program.ANSIBLE_PLAYBOOK.path(),
                        playbook)
                .succeeded();

        assertThat(rigs.awaitOutput()).isEqualTo("rig 42 127.0.0.1");
    }

    private Object[] run(Object... rest) throws IOException {
        Stream<Object> common = Stream.of(
                "hosts",
                "run",
                "-i",
                rigs.inventory(host),
                "--known-hosts",
                sshd.knownHosts(),
                "--lease-duration",
                "2m");
        return Stream.concat(common, Arrays.stream(rest)).toArray();
    }
}
