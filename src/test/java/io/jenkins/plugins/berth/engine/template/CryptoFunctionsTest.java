package io.jenkins.plugins.berth.engine.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.testing.Program;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Base64;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CryptoFunctionsTest {
    @Test
    void aSignedCertificateChainsToItsAuthorityAndNamesItsHosts() throws GeneralSecurityException {
        String[] pems = Samples.render(
                        """
                {{ $ca := genCA "root" 30 }}{{ $ca.Cert }}|
                {{- (genSignedCert "shop" (list "10.0.0.1" "::1") (list "*.shop.svc") 2 $ca).Cert }}""")
                .split("\\|", -1);
        X509Certificate authority = read(pems[0]);
        X509Certificate leaf = read(pems[1]);

        leaf.verify(authority.getPublicKey());
        leaf.checkValidity();
        assertThat(authority.getBasicConstraints()).isPositive();
        assertThat(leaf.getBasicConstraints()).isNegative();
        assertThat(leaf.getIssuerX500Principal().getName()).isEqualTo("CN=root");
        assertThat(leaf.getSubjectAlternativeNames())
                .map(name -> (Object) name.get(1))
                .containsExactly("*.shop.svc", "10.0.0.1", "0:0:0:0:0:0:0:1");
        assertThat(Duration.between(
                        leaf.getNotBefore().toInstant(), leaf.getNotAfter().toInstant()))
                .hasDays(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "genCA \"ca\" 1",
                "genCAWithKey \"ca\" 1 (genPrivateKey \"ecdsa\")",
                "genCAWithKey \"ca\" 1 (genPrivateKey \"ed25519\")"
            })
    void helmAndBerthSignWithEachOthersAuthorities(String generate, @TempDir Path chart)
            throws IOException, GeneralSecurityException {
        String export = "{{ $ca := " + generate + " }}{{ b64enc $ca.Cert }} {{ b64enc $ca.Key }}";
        String ours = Samples.render(export);
        Files.writeString(chart.resolve("Chart.yaml"), "apiVersion: v2\nname: c\nversion: 1.0.0\n");
        Files.writeString(
                Files.createDirectory(chart.resolve("templates")).resolve("a.yaml"),
                "a: |" + "\n  @" + export + "@" + signWith(ours) + "@");
        String[] helms = Program.HELM.run("template", chart).succeeded().split("@", -1);

        assertChain(helms[2], ours);
        assertChain(Samples.render(signWith(helms[1])), helms[1]);
    }

    private static String signWith(String authority) {
        return "{{ $ca := buildCustomCert \"" + authority.replace(" ", "\" \"") + "\" }}"
                + "{{ (genSignedCertWithKey \"leaf\" nil nil 1 $ca (genPrivateKey \"ecdsa\")).Cert | b64enc }}";
    }

    private static void assertChain(String leaf, String authority) throws GeneralSecurityException {
        X509Certificate parent =
                read(GoValues.string(Base64.getDecoder().decode(authority.split(" ", -1)[0])));
        X509Certificate child = read(GoValues.string(Base64.getDecoder().decode(leaf)));
        child.verify(parent.getPublicKey());
        assertThat(child.getIssuerX500Principal()).isEqualTo(parent.getSubjectX500Principal());
    }

    @Test
    void aCertificateIsMadeOnceAndOnlyIfItIsRead() {
        SecureRandom unusable = new SecureRandom() {
            @Override
            public void nextBytes(byte[] bytes) {
                throw new AssertionError("a key was made");
            }
        };
        String unread = "{{ $ca := genCA \"a\" 1 }}{{ if genSignedCert \"b\" nil nil 1 $ca }}ok{{ end }}";
        assertThat(Samples.renderer(unread).random(unusable).build().render("t", null))
                .isEqualTo("ok");
        assertThat(Samples.render("{{ $c := genSelfSignedCert \"a\" nil nil 1 }}{{ eq $c.Key $c.Key }}"))
                .isEqualTo("true");
    }

    @Test
    void aDsaKeyIsWrittenInItsTraditionalFormAndCannotSign() {
        assertThat(Samples.render("{{ genPrivateKey \"dsa\" }}")).startsWith("-----BEGIN DSA PRIVATE KEY-----\n");
        assertThatThrownBy(() -> Samples.render("{{ genPrivateKey \"dsa\" | genCAWithKey \"a\" 1 }}"))
                .hasMessageContaining("only RSA, ECDSA and Ed25519");
    }

    @Test
    void anHtpasswdLineVerifiesItsPasswordOnly() {
        String hash = Samples.render("{{ htpasswd \"me\" \"secret\" }}").substring("me:".length());
        assertThat(OpenBSDBCrypt.checkPassword(hash, "secret".toCharArray())).isTrue();
        assertThat(OpenBSDBCrypt.checkPassword(hash, "other".toCharArray())).isFalse();
    }

    private static X509Certificate read(String pem) throws GeneralSecurityException {
        return (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(pem.getBytes(UTF_8)));
    }
}
