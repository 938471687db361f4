package io.jenkins.plugins.berth.cli.repository;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.cli.chart.Workbench;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.GnuPg;
import io.jenkins.plugins.berth.engine.chart.pack.Keyring;
import io.jenkins.plugins.berth.engine.chart.pack.SigningKey;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import io.jenkins.plugins.berth.engine.chart.source.DockerRegistry;
import io.jenkins.plugins.berth.engine.chart.source.Identity;
import io.jenkins.plugins.berth.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** login, push and pull, both ways with the real Helm, on the real registry with TLS and a password. */
class RegistryCommandsTest {
    @TempDir
    static Path shared;

    private static DockerRegistry registry;
    private static Path authority;

    private final Workbench bench;
    private final Path logins;
    private final String remote = "oci://" + registry.address() + "/" + UUID.randomUUID();

    RegistryCommandsTest(@TempDir Path home) {
        bench = new Workbench(home);
        logins = bench.path(".config/helm/registry/config.json");
    }

    @BeforeAll
    static void start() throws Exception {
        Identity identity = Identity.in(shared);
        authority = identity.certificateFile();
        registry = DockerRegistry.guarded(shared, identity);
    }

    @AfterAll
    static void stop() {
        if (registry != null) {
            registry.close();
        }
    }

    private static Outcome login(Terminal terminal, String password) {
        return terminal.withInput(password + "\n")
                .run("registry", "login", registry.address(), "-u", "me", "--password-stdin", "--ca-file", authority);
    }

    private static String digest(Outcome outcome) {
        return (outcome.succeeded() + outcome.err()).replaceFirst("(?s).*Digest: (\\S+).*", "$1");
    }

    @Test
    void eachPullsWhatTheOtherPushedWithTheOthersLogin() throws IOException {
        Path ours = bench.archive("db", "1.0.0+b7", "made");
        Path theirs = bench.archive("db", "2.0.0", "made");
        assertThat(bench.berth("push", ours, remote, "--ca-file", authority).failed())
                .contains("HTTP 401");
        assertThat(login(bench.terminal(), "wrong").failed())
                .contains("the login to " + registry.address() + " failed", "HTTP 401");
        assertThat(logins).doesNotExist();

        login(bench.terminal(), "hunter2").succeeded();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(logins)))
                .isEqualTo("rw-------");
        String pushedByHelm = digest(bench.helm("push", theirs, remote, "--ca-file", authority));
        bench.berth("registry", "logout", registry.address()).succeeded();
        bench.helm("pull", remote + "/db", "--ca-file", authority, "-d", bench.home())
                .failed();

        bench.helm("registry", "login", registry.address(), "-u", "me", "-p", "hunter2", "--ca-file", authority)
                .succeeded();
        String pushedByBerth = digest(bench.berth("push", ours, remote, "--ca-file", authority));

        assertThat(digest(bench.berth("pull", remote + "/db", "--ca-file", authority, "-d", bench.home())))
                .isEqualTo(pushedByHelm);
        assertThat(digest(bench.helm(
                        "pull", remote + "/db", "--version", "1.0.0+b7", "--ca-file", authority, "-d", bench.home())))
                .isEqualTo(pushedByBerth);
        assertThat(bench.path("db-2.0.0.tgz")).hasSameBinaryContentAs(theirs);
        assertThat(bench.path("db-1.0.0+b7.tgz")).hasSameBinaryContentAs(ours);
    }

    @Test
    void aVersionKeepsItsContentUnlessForced() throws IOException {
        login(bench.terminal(), "hunter2").succeeded();
        ChartFiles files = ChartFiles.named("db").values("a: 1");
        Path archive = ChartPackage.of(files.load()).writeIn(bench.home());
        Object[] push = {"push", archive, remote, "--ca-file", authority};
        String first = digest(bench.berth(push));

        Files.write(archive, files.packed());
        assertThat(digest(bench.berth(push))).isEqualTo(first);

        Files.write(archive, files.values("a: 2").packed());
        assertThat(bench.berth(push).failed()).contains("db:1.0.0 exists already, with other content", "--force");
        assertThat(bench.berth("show", "values", remote + "/db", "--ca-file", authority)
                        .succeeded())
                .startsWith("a: 1");
        assertThat(digest(bench.berth("push", archive, remote, "--ca-file", authority, "--force")))
                .isNotEqualTo(first);
    }

    @Test
    void aSignatureTravelsWithTheChartAndItsDependents() throws IOException {
        try (GnuPg gpg = GnuPg.withKey(bench.path("gpg"), "Shop Team", "future-default")) {
            Path keys = gpg.export("public.gpg", "--export");
            SigningKey key = Keyring.read(gpg.export("secret.gpg", "--export-secret-keys"))
                    .signingKey("", owner -> GnuPg.PASSPHRASE);
            Path archive = ChartPackage.of(ChartFiles.named("db").load().withVersions("1.0.0+b7", ""))
                    .signedWith(key)
                    .writeIn(bench.path("made"));
            Path shop = ChartFiles.named("shop")
                    .metadata("dependencies: [{name: db, version: 1.x, repository: '" + remote + "'}]")
                    .writeIn(bench.home());
            bench.berth("push", archive, remote, "--ca-file", authority, "--username", "me", "--password", "hunter2")
                    .succeeded();

            Outcome update = bench.berth(
                    "dependency",
                    "update",
                    shop,
                    "--verify",
                    "--keyring",
                    keys,
                    "--ca-file",
                    authority,
                    "--username",
                    "me",
                    "--password",
                    "hunter2");
            update.succeeded();
            assertThat(update.err()).contains("db-1.0.0+b7.tgz is signed by Shop Team");

            login(bench.terminal(), "hunter2").succeeded();
            bench.helm("dependency", "build", shop, "--ca-file", authority).succeeded();
            assertThat(bench.helm(
                                    "pull",
                                    remote + "/db",
                                    "--version",
                                    "1.0.0+b7",
                                    "--verify",
                                    "--keyring",
                                    keys,
                                    "--ca-file",
                                    authority,
                                    "-d",
                                    bench.home())
                            .succeeded())
                    .contains("Signed by: Shop Team");
        }
    }

    @Test
    void aCredentialHelperKeepsTheLoginInPlaceOfTheFile() throws IOException {
        Path vault = bench.path("vault");
        Path helper = Files.writeString(
                bench.path("docker-credential-test"),
                "#!/bin/sh\ncase $1 in store) cat >" + vault + ";; get) cat " + vault + ";; erase) rm " + vault
                        + ";; esac");
        assertThat(helper.toFile().setExecutable(true)).isTrue();
        WholeFiles.write(logins, "{\"credsStore\": \"test\"}".getBytes(UTF_8));
        Terminal terminal = bench.terminal().withVariable("PATH", bench.home() + ":" + System.getenv("PATH"));

        login(terminal, "hunter2").succeeded();
        terminal.run("push", bench.archive("db", "1.0.0", "made"), remote, "--ca-file", authority)
                .succeeded();

        assertThat(logins).hasContent("{\"credsStore\": \"test\"}");
        terminal.run("registry", "logout", registry.address()).succeeded();
        assertThat(vault).doesNotExist();
    }
}
