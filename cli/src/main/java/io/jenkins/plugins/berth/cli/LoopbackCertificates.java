package io.jenkins.plugins.berth.cli;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/**
 * A throwaway authority, and the one certificate with which programs on this machine serve and call each other. The
 * authority's key is forgotten at once, so nothing else can be signed.
 */
public final class LoopbackCertificates {
    private static final X500Name ISSUER = new X500Name("CN=berth-loopback-ca");
    private static final Duration VALIDITY = Duration.ofDays(3650);

    private final X509Certificate authority;
    private final X509Certificate certificate;
    private final KeyPair key;

    private LoopbackCertificates(X509Certificate authority, X509Certificate certificate, KeyPair key) {
        this.authority = authority;
        this.certificate = certificate;
        this.key = key;
    }

    public static LoopbackCertificates issue(Instant now) throws GeneralSecurityException, IOException {
        KeyPair authorityKey = newKey();
        KeyPair key = newKey();
        JcaX509ExtensionUtils identifiers = new JcaX509ExtensionUtils();
        PublicKey signer = authorityKey.getPublic();
        X509v3CertificateBuilder authority = draft(ISSUER, BigInteger.ONE, signer, now)
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign))
                .addExtension(Extension.subjectKeyIdentifier, false, identifiers.createSubjectKeyIdentifier(signer));
        GeneralName[] names = {
            new GeneralName(GeneralName.iPAddress, "127.0.0.1"), new GeneralName(GeneralName.dNSName, "localhost")
        };
        X509v3CertificateBuilder leaf = draft(new X500Name("CN=berth-loopback"), BigInteger.TWO, key.getPublic(), now)
                .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
                .addExtension(
                        Extension.authorityKeyIdentifier, false, identifiers.createAuthorityKeyIdentifier(signer));
        return new LoopbackCertificates(sign(authority, authorityKey), sign(leaf, authorityKey), key);
    }

    public String authorityPem() throws GeneralSecurityException, IOException {
        return pem("CERTIFICATE", authority.getEncoded());
    }

    public String certificatePem() throws GeneralSecurityException, IOException {
        return pem("CERTIFICATE", certificate.getEncoded());
    }

    public String keyPem() throws IOException {
        return pem("PRIVATE KEY", key.getPrivate().getEncoded());
    }

    private static KeyPair newKey() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        return generator.generateKeyPair();
    }

    private static String pem(String type, byte[] content) throws IOException {
        StringWriter text = new StringWriter();
        try (PemWriter writer = new PemWriter(text)) {
            writer.writeObject(new PemObject(type, content));
        }
        return text.toString();
    }

    /** Presents the certificate and trusts the authority alone. */
    public SSLContext tls() throws GeneralSecurityException, IOException {
        char[] noPassword = {};
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setCertificateEntry("authority", authority);
        store.setKeyEntry("loopback", key.getPrivate(), noPassword, new Certificate[] {certificate});
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, noPassword);
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    private static X509v3CertificateBuilder draft(X500Name subject, BigInteger serial, PublicKey key, Instant now) {
        Date from = Date.from(now.minus(Duration.ofHours(1)));
        return new JcaX509v3CertificateBuilder(ISSUER, serial, from, Date.from(now.plus(VALIDITY)), subject, key);
    }

    private static X509Certificate sign(X509v3CertificateBuilder draft, KeyPair key) throws GeneralSecurityException {
        try {
            return new JcaX509CertificateConverter()
                    .getCertificate(
                            draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(key.getPrivate())));
        } catch (OperatorCreationException e) {
            throw new GeneralSecurityException(e);
        }
    }
}
