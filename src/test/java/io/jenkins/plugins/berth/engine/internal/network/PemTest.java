package io.jenkins.plugins.berth.engine.internal.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.crypto.util.PrivateKeyInfoFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PemTest {
    @ParameterizedTest
    @CsvSource({
        "RSA, 1024, SHA256withRSA, RSA PRIVATE KEY",
        "RSA, 1024, SHA256withRSA, PRIVATE KEY",
        "EC, 256, SHA256withECDSA, EC PRIVATE KEY",
        "EC, 521, SHA256withECDSA, EC PRIVATE KEY",
        "EC, 384, SHA256withECDSA, PRIVATE KEY",
        "Ed25519, 255, Ed25519, PRIVATE KEY"
    })
    void readsEachFormOfKeyHoweverItWasSaved(String algorithm, int bits, String signing, String type) throws Exception {
        KeyPair pair = generate(algorithm, bits);
        String clean = pem(type, encoded(pair, type));
        String untidy =
                ("\uFEFFa note\n\n" + pem("EC PARAMETERS", new byte[5]) + clean + "\nmore\n").replace("\n", "\r\n");

        for (String text : List.of(clean, untidy)) {
            Signature signature = Signature.getInstance(signing);
            signature.initSign(Pem.privateKey(text).orElseThrow());
            signature.update(text.getBytes(UTF_8));
            byte[] signed = signature.sign();
            signature.initVerify(pair.getPublic());
            signature.update(text.getBytes(UTF_8));
            assertThat(signature.verify(signed)).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({"RSA, 1024, RSA PRIVATE KEY", "EC, 256, EC PRIVATE KEY", "EC, 256, PRIVATE KEY"})
    void aKeyThatIsCutShortOrEncryptedIsNone(String algorithm, int bits, String type) throws Exception {
        byte[] key = encoded(generate(algorithm, bits), type);

        for (int length = 0; length < key.length; length++) {
            assertThat(Pem.privateKey(pem(type, Arrays.copyOf(key, length)))).isEmpty();
        }
        assertThat(Pem.privateKey(pem("ENCRYPTED PRIVATE KEY", key))).isEmpty();
        assertThat(Pem.privateKey(pem(type, key).replaceFirst("\n", "\nProc-Type: 4,ENCRYPTED\n\n")))
                .isEmpty();
    }

    private static KeyPair generate(String algorithm, int bits) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits);
        return generator.generateKeyPair();
    }

    /** BouncyCastle writes the older forms as OpenSSL and Go do. */
    private static byte[] encoded(KeyPair pair, String type) throws IOException {
        byte[] pkcs8 = pair.getPrivate().getEncoded();
        return type.equals("PRIVATE KEY")
                ? pkcs8
                : PrivateKeyInfoFactory.createPrivateKeyInfo(PrivateKeyFactory.createKey(pkcs8))
                        .getPrivateKey()
                        .getOctets();
    }

    private static String pem(String type, byte[] content) {
        return "-----BEGIN " + type + "-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content) + "\n-----END " + type
                + "-----\n";
    }
}
