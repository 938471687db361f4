package io.jenkins.plugins.berth.engine.warmup;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.jenkins.plugins.berth.engine.internal.network.Der;
import io.jenkins.plugins.berth.engine.internal.network.Pem;
import io.jenkins.plugins.berth.engine.internal.network.TlsSetup;
import io.jenkins.plugins.berth.engine.internal.network.Trust;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;

/** A self-signed certificate for the name {@code practice}, and its key, both in PEM form. */
record ThrowawayCertificate(String certificate, String key) {
    static final String NAME = "practice";

    /** Clusters use both. The keys guard nothing, so they are as short as Java allows. */
    enum Algorithm {
        EC(256, "SHA256withECDSA", "2a8648ce3d040302"),
        RSA(1024, "SHA256withRSA", "2a864886f70d01010b");

        private final int bits;
        private final String signature;
        private final String identifier;

        Algorithm(int bits, String signature, String identifier) {
            this.bits = bits;
            this.signature = signature;
            this.identifier = identifier;
        }
    }

    private static final int UTF8_STRING = 0x0c;
    private static final int TIME = 0x18;
    private static final int SET = 0x31;
    private static final String COMMON_NAME = "550403";

    static ThrowawayCertificate issue(Algorithm algorithm) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm.name());
        generator.initialize(algorithm.bits);
        KeyPair keys = generator.generateKeyPair();
        byte[] signedBy = Der.encode(Der.SEQUENCE, Der.identifier(algorithm.identifier));
        byte[] name = Der.encode(
                Der.SEQUENCE,
                Der.encode(SET, Der.encode(Der.SEQUENCE, Der.identifier(COMMON_NAME), text(UTF8_STRING, NAME))));
        byte[] body = Der.encode(
                Der.SEQUENCE,
                Der.encode(Der.INTEGER, new byte[] {1}),
                signedBy,
                name,
                Der.encode(Der.SEQUENCE, text(TIME, "19700101000000Z"), text(TIME, "99991231235959Z")),
                name,
                keys.getPublic().getEncoded());
        Signature signature = Signature.getInstance(algorithm.signature);
        signature.initSign(keys.getPrivate());
        signature.update(body);
        byte[] whole = Der.encode(Der.SEQUENCE, body, signedBy, Der.encode(Der.BITS, new byte[1], signature.sign()));
        return new ThrowawayCertificate(
                pem("CERTIFICATE", whole), pem("PRIVATE KEY", keys.getPrivate().getEncoded()));
    }

    /** Shows this certificate, and trusts nothing else. */
    TlsSetup tls() {
        List<X509Certificate> chain = Pem.certificates(certificate);
        return TlsSetup.trusting(Trust.only(chain))
                .showing(chain, Pem.privateKey(key).orElseThrow());
    }

    private static byte[] text(int tag, String text) {
        return Der.encode(tag, text.getBytes(US_ASCII));
    }

    private static String pem(String type, byte[] content) {
        return "-----BEGIN " + type + "-----\n" + Base64.getEncoder().encodeToString(content) + "\n-----END " + type
                + "-----\n";
    }
}
