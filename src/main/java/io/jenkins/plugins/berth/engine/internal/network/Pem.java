package io.jenkins.plugins.berth.engine.internal.network;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads certificates and keys, whatever text stands around them. */
public final class Pem {
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)-----END CERTIFICATE-----");
    private static final Pattern KEY =
            Pattern.compile("-----BEGIN (|RSA |EC )PRIVATE KEY-----([^-]*)-----END \\1PRIVATE KEY-----");
    private static final String RSA = "2a864886f70d010101";
    private static final String ELLIPTIC_CURVE = "2a8648ce3d0201";
    private static final int NULL = 0x05;
    private static final int CURVE_FIELD = 0xa0;

    private Pem() {}

    /** As in Go, a block that cannot be read is passed over. */
    public static List<X509Certificate> certificates(String text) {
        return CERTIFICATE
                .matcher(text)
                .results()
                .flatMap(block -> certificate(block.group(1)).stream())
                .toList();
    }

    /** The first key that is not encrypted. */
    public static Optional<PrivateKey> privateKey(String text) {
        return KEY.matcher(text)
                .results()
                .flatMap(block -> key(block.group(1), block.group(2)).stream())
                .findFirst();
    }

    private static Optional<X509Certificate> certificate(String base64) {
        try {
            InputStream encoded =
                    new ByteArrayInputStream(Base64.getMimeDecoder().decode(base64));
            return Optional.of(
                    (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(encoded));
        } catch (CertificateException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Optional<PrivateKey> key(String kind, String base64) {
        for (String algorithm : List.of("EC", "RSA", "EdDSA")) {
            try {
                byte[] encoded = inPkcs8(kind, Base64.getMimeDecoder().decode(base64));
                return Optional.of(KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(encoded)));
            } catch (GeneralSecurityException | IllegalArgumentException e) {
                // It is of another algorithm, or damaged.
            }
        }
        return Optional.empty();
    }

    /** Java reads only PKCS #8, which is one of the older forms with its algorithm put in front. */
    private static byte[] inPkcs8(String kind, byte[] key) {
        if (kind.isEmpty()) {
            return key;
        }
        byte[] algorithm = kind.equals("RSA ")
                ? Der.encode(Der.SEQUENCE, Der.identifier(RSA), Der.encode(NULL))
                : Der.encode(
                        Der.SEQUENCE,
                        Der.identifier(ELLIPTIC_CURVE),
                        Der.find(Der.SEQUENCE, key)
                                .flatMap(fields -> Der.find(CURVE_FIELD, fields))
                                .orElse(new byte[0]));
        return Der.encode(Der.SEQUENCE, Der.encode(Der.INTEGER, new byte[1]), algorithm, Der.encode(Der.OCTETS, key));
    }
}
