package io.jenkins.plugins.berth.cli.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.GnuPg;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Provenance files, both ways between Berth, the real Helm and the real GnuPG. */
class SigningTest {
    private static final String OWNER = "Shop Team <shop@example.org>";

    private final Workbench bench;
    private final Path chart;
    private final Path archive;
    private final Path provenance;

    SigningTest(@TempDir Path home) {
        bench = new Workbench(home);
        // Lines that start with a hyphen, or end in a blank, are spelled differently in a signed text.
        chart = ChartFiles.named("db")
                .metadata("keywords: [a]\nannotations: {notes: \"one \\n- two\\n\"}")
                .writeIn(home);
        archive = home.resolve("site/db-1.0.0.tgz");
        provenance = home.resolve("site/db-1.0.0.tgz.prov");
    }

    private Outcome sign(Path keyring, String passphrase, String key) {
        return bench.terminal()
                .withInput(passphrase + "\r\n")
                .run(
                        "package",
                        chart,
                        "-d",
                        bench.path("site"),
                        "--sign",
                        "--keyring",
                        keyring,
                        "--key",
                        key,
                        "--passphrase-file",
                        "-");
    }

    @ParameterizedTest
    @ValueSource(strings = {"future-default", "rsa2048"})
    void eachVerifiesWhatTheOtherSigned(String algorithm) throws IOException {
        try (GnuPg gpg = GnuPg.withKey(bench.path(".gnupg"), OWNER, algorithm)) {
            Path publicKeys = gpg.export("public.gpg", "--export");
            sign(gpg.export("secret.asc", "--armor", "--export-secret-keys"), GnuPg.PASSPHRASE, "")
                    .succeeded();

            assertThat(bench.both("verify", archive, "--keyring", publicKeys))
                    .contains("Signed by: " + OWNER, gpg.fingerprint());
            gpg.run("--verify", provenance).succeeded();

            Files.delete(provenance);
            bench.helm(
                            "package",
                            chart,
                            "-d",
                            bench.path("site"),
                            "--sign",
                            "--key",
                            "Shop",
                            "--keyring",
                            gpg.export("secret.gpg", "--export-secret-keys"),
                            "--passphrase-file",
                            Files.writeString(bench.path("passphrase"), GnuPg.PASSPHRASE))
                    .succeeded();
            // With no keyring named, GnuPG's own pubring.kbx is read.
            assertThat(bench.berth("verify", archive).succeeded()).contains(gpg.fingerprint());

            Path untidy = Files.writeString(
                    bench.path("keys.asc"),
                    "\uFEFFOur key:\r\n\r\n"
                            + gpg.run("--armor", "--export").succeeded().replace("\n", "\r\n") + "\r\nThe end\r\n");
            Files.writeString(provenance, Files.readString(provenance).replace("\n", "\r\n"));
            bench.berth("verify", archive, "--keyring", untidy).succeeded();
        }
    }

    @Test
    void aSubkeySignsWhileThePrimaryKeyStaysAway() throws IOException {
        try (GnuPg gpg = GnuPg.withKey(bench.path("gpg"), OWNER, "future-default")) {
            gpg.run("--quick-add-key", gpg.fingerprint(), "ed25519", "sign").succeeded();

            sign(gpg.export("subkeys.gpg", "--export-secret-subkeys"), GnuPg.PASSPHRASE, gpg.fingerprint())
                    .succeeded();

            assertThat(bench.both("verify", archive, "--keyring", gpg.export("public.gpg", "--export")))
                    .contains(gpg.fingerprint());
        }
    }

    @Test
    void signingFailsBeforeAnythingIsWritten() throws IOException {
        try (GnuPg gpg = GnuPg.withKey(bench.path("gpg"), OWNER, "future-default")) {
            gpg.run(
                            "--faked-system-time",
                            "20200101T000000",
                            "--quick-generate-key",
                            "Old Team",
                            "ed25519",
                            "sign",
                            "1d")
                    .succeeded();
            Path secret = gpg.export("secret.gpg", "--export-secret-keys");

            assertThat(sign(secret, "wrong", "Shop").failed())
                    .contains("the passphrase for the key of " + OWNER, "is wrong");
            assertThat(sign(secret, GnuPg.PASSPHRASE, "Team").failed()).contains("several secret keys");
            assertThat(sign(secret, GnuPg.PASSPHRASE, "Nobody").failed()).contains("no secret key for \"Nobody\"");
            assertThat(sign(secret, GnuPg.PASSPHRASE, "Old").failed()).contains("has expired");
            assertThat(sign(gpg.export("public.gpg", "--export"), "", "Shop").failed())
                    .contains("holds only public keys");
            assertThat(sign(chart.resolve("Chart.yaml"), "", "Shop").failed()).contains("OpenPGP key");
            assertThat(bench.path("site")).doesNotExist();
        }
    }

    @Test
    void nothingButTheSignedArchiveOfATrustedKeyPasses() throws IOException {
        try (GnuPg gpg = GnuPg.withKey(bench.path("gpg"), OWNER, "future-default");
                GnuPg stranger = GnuPg.withKey(bench.path("other"), "Stranger", "future-default");
                WebServer server = WebServer.start()) {
            Path keys = gpg.export("public.gpg", "--export");
            sign(gpg.export("secret.gpg", "--export-secret-keys"), GnuPg.PASSPHRASE, "Shop")
                    .succeeded();
            String signed = Files.readString(provenance);
            bench.archive("unsigned", "1.0.0", "site");
            String url = bench.serve("site", server);

            assertThat(bench.berth("template", "db", "--repo", url, "--verify", "--keyring", keys)
                            .err())
                    .contains("is signed by " + OWNER);
            bench.both("pull", "db", "--repo", url, "--verify", "--keyring", keys, "-d", bench.path("pulled"));
            assertThat(bench.berth("template", "unsigned", "--repo", url, "--verify", "--keyring", keys)
                            .failed())
                    .contains("is not signed");
            assertThat(bench.berth("template", chart, "--verify", "--keyring", keys)
                            .failed())
                    .contains("is a folder");
            assertThat(bench.berth("verify", archive, "--keyring", stranger.export("public.gpg", "--export"))
                            .failed())
                    .contains("which is not in");

            Path revocation = gpg.home().resolve("openpgp-revocs.d/" + gpg.fingerprint() + ".rev");
            gpg.run(
                            "--import",
                            Files.writeString(
                                    revocation, Files.readString(revocation).replace(":-----BEGIN", "-----BEGIN")))
                    .succeeded();
            assertThat(bench.berth("verify", archive, "--keyring", gpg.export("revoked.gpg", "--export"))
                            .failed())
                    .contains("was revoked");

            String digest = ChartPackage.read(archive).digest();
            Files.write(archive, ChartFiles.named("db").values("changed: true").packed());
            assertThat(bench.berth("verify", archive, "--keyring", keys).failed())
                    .contains("is not what was signed");
            Files.writeString(
                    provenance,
                    signed.replace(digest, ChartPackage.read(archive).digest()));
            assertThat(bench.berth("verify", archive, "--keyring", keys).failed())
                    .contains("was changed after it was signed");
            Files.writeString(provenance, signed.substring(0, signed.length() - 120));
            assertThat(bench.berth("verify", archive, "--keyring", keys).failed())
                    .contains("damaged signature");
        }
    }
}
