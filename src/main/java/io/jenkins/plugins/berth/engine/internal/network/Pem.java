package io.jenkins.plugins.berth.engine.internal.network;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** Reads certificates and keys, whatever text stands around them. */
public final class Pem {
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)-----END CERTIFICATE-----");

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
        return Keys.first(text.replace("\uFEFF", ""));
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

    /** A class of its own, so that a connection with a token never loads BouncyCastle. */
    private static final class Keys {
        static Optional<PrivateKey> first(String text) {
            try (PEMParser parser = new PEMParser(new StringReader(text))) {
                for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                    Object key = block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block;
                    if (key instanceof PrivateKeyInfo info) {
                        return Optional.of(new JcaPEMKeyConverter().getPrivateKey(info));
                    }
                }
                return Optional.empty();
            } catch (IOException | IllegalArgumentException | IllegalStateException e) {
                return Optional.empty();
            }
        }
    }
}
