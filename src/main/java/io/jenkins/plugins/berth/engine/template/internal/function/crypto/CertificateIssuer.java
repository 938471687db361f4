package io.jenkins.plugins.berth.engine.template.internal.function.crypto;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.function.text.BaseEncodings;
import io.jenkins.plugins.berth.engine.template.internal.value.Certificate;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Printer;
import io.jenkins.plugins.berth.engine.template.internal.value.time.DurationObject;
import java.io.IOException;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1PrintableString;
import org.bouncycastle.asn1.DERPrintableString;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.bc.BcX509ExtensionUtils;
import org.bouncycastle.util.IPAddress;
import org.jspecify.annotations.Nullable;

/** Issues one certificate, for servers and clients, with the extensions that Helm's have. */
final class CertificateIssuer {
    private final X500Name subject;
    private final Instant start;
    private final Instant end;
    private final SecureRandom random;
    private final List<GeneralName> hosts = new ArrayList<>();
    private boolean isAuthority;

    CertificateIssuer(String commonName, Instant now, long days, SecureRandom random) {
        ASN1Encodable name = ASN1PrintableString.isPrintableString(commonName)
                ? new DERPrintableString(commonName)
                : new DERUTF8String(commonName);
        this.subject = new X500Name(commonName.isEmpty() ? new RDN[0] : new RDN[] {new RDN(BCStyle.CN, name)});
        this.start = now;
        this.end = now.plusNanos(days * 86_400 * DurationObject.SECOND);
        this.random = random;
    }

    /** Checks a pair that is given in base 64. */
    static Certificate.Pems adopt(String encodedCertificate, String encodedKey) {
        String certificate = ByteStrings.decode(BaseEncodings.decode64(encodedCertificate));
        String key = ByteStrings.decode(BaseEncodings.decode64(encodedKey));
        parse(certificate);
        SigningKey.parse(key);
        return new Certificate.Pems(certificate, key);
    }

    private static X509CertificateHolder parse(String pem) {
        try {
            return new X509CertificateHolder(Pem.read(pem).getContent());
        } catch (IOException | IllegalStateException e) {
            throw new BerthException("unable to decode certificate", e);
        }
    }

    CertificateIssuer forHosts(List<?> addresses, List<?> names) {
        for (Object name : names) {
            if (!(name instanceof String text) || !ByteStrings.isAscii(text)) {
                throw new BerthException("alternate DNS name " + Printer.text(name) + " is not an ASCII string");
            }
            hosts.add(new GeneralName(GeneralName.dNSName, text));
        }
        for (Object address : addresses) {
            if (!(address instanceof String text) || !IPAddress.isValid(text)) {
                throw new BerthException("error parsing ip: " + Printer.text(address));
            }
            hosts.add(new GeneralName(GeneralName.iPAddress, text));
        }
        return this;
    }

    Certificate.Pems authority(SigningKey key) {
        isAuthority = true;
        return selfSigned(key);
    }

    Certificate.Pems selfSigned(SigningKey key) {
        return issue(key, key, null);
    }

    Certificate.Pems signed(SigningKey key, Certificate.Pems authority) {
        return issue(key, SigningKey.parse(authority.key()), parse(authority.cert()));
    }

    private Certificate.Pems issue(SigningKey key, SigningKey signer, @Nullable X509CertificateHolder parent) {
        try {
            if (parent != null && !parent.getSubjectPublicKeyInfo().equals(signer.publicKey())) {
                throw new IOException("the authority's key does not match its certificate");
            }
            X509v3CertificateBuilder builder = new X509v3CertificateBuilder(
                    parent == null ? subject : parent.getSubject(),
                    new BigInteger(128, random),
                    Date.from(start),
                    Date.from(end),
                    Locale.ROOT,
                    subject,
                    key.publicKey());
            addExtensions(builder, key, parent);
            return new Certificate.Pems(
                    Pem.write(
                            "CERTIFICATE", builder.build(signer.signer(random)).getEncoded()),
                    key.pem());
        } catch (IOException | IllegalArgumentException e) {
            throw new BerthException("error creating certificate: " + e.getMessage(), e);
        }
    }

    private void addExtensions(X509v3CertificateBuilder builder, SigningKey key, @Nullable X509CertificateHolder parent)
            throws IOException {
        int usage = KeyUsage.digitalSignature | KeyUsage.keyEncipherment | (isAuthority ? KeyUsage.keyCertSign : 0);
        KeyPurposeId[] purposes = {KeyPurposeId.id_kp_serverAuth, KeyPurposeId.id_kp_clientAuth};
        builder.addExtension(Extension.keyUsage, true, new KeyUsage(usage))
                .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(purposes))
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(isAuthority));
        if (isAuthority) {
            builder.addExtension(
                    Extension.subjectKeyIdentifier,
                    false,
                    new BcX509ExtensionUtils().createSubjectKeyIdentifier(key.publicKey()));
        }
        SubjectKeyIdentifier parentKey = parent == null || parent.getSubject().equals(subject)
                ? null
                : SubjectKeyIdentifier.fromExtensions(parent.getExtensions());
        if (parentKey != null) {
            builder.addExtension(
                    Extension.authorityKeyIdentifier, false, new AuthorityKeyIdentifier(parentKey.getKeyIdentifier()));
        }
        if (!hosts.isEmpty()) {
            builder.addExtension(
                    Extension.subjectAlternativeName,
                    subject.getRDNs().length == 0,
                    new GeneralNames(hosts.toArray(new GeneralName[0])));
        }
    }
}
