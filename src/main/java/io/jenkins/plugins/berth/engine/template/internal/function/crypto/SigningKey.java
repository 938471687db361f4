package io.jenkins.plugins.berth.engine.template.internal.function.crypto;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;
import org.bouncycastle.asn1.pkcs.RSAPublicKey;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.params.DSAParameters;
import org.bouncycastle.crypto.params.DSAPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.crypto.util.PrivateKeyInfoFactory;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A private key, in the PEM forms that Helm reads and writes. The JDK does the arithmetic, which is faster there. */
final class SigningKey {
    private final PrivateKeyInfo info;

    private SigningKey(PrivateKeyInfo info) {
        this.info = info;
    }

    static String generatePem(String type, int rsaBits, SecureRandom random) {
        try {
            return switch (type) {
                case "", "rsa" -> generate("RSA", rsaBits, random).pem();
                case "dsa" -> generate("DSA", 2_048, random).pem();
                case "ecdsa" -> generate("EC", 256, random).pem();
                case "ed25519" -> generate("Ed25519", 255, random).pem();
                default -> "Unknown type " + type;
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static SigningKey generate(String algorithm, int bits, SecureRandom random) {
        try {
            PrivateKey key =
                    algorithm.equals("RSA") ? RsaKeys.generate(bits, random) : otherKey(algorithm, bits, random);
            return new SigningKey(PrivateKeyInfo.getInstance(key.getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new BerthException("this Java runtime cannot make " + algorithm + " keys", e);
        }
    }

    private static PrivateKey otherKey(String algorithm, int bits, SecureRandom random)
            throws NoSuchAlgorithmException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits, random);
        return generator.generateKeyPair().getPrivate();
    }

    static SigningKey parse(String pem) {
        try (PEMParser parser = new PEMParser(new StringReader(pem))) {
            Object block = parser.readObject();
            if ((block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block) instanceof PrivateKeyInfo info) {
                return new SigningKey(info);
            }
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            throw new BerthException("parsing private key: the PEM block is damaged", e);
        }
        throw new BerthException("parsing private key: no unencrypted private key in PEM form");
    }

    private boolean isRsa() {
        return info.getPrivateKeyAlgorithm().getAlgorithm().equals(PKCSObjectIdentifiers.rsaEncryption);
    }

    String pem() throws IOException {
        if (isRsa()) {
            return Pem.write("RSA PRIVATE KEY", info.getPrivateKey().getOctets());
        }
        AsymmetricKeyParameter key = PrivateKeyFactory.createKey(info);
        if (key instanceof ECPrivateKeyParameters) {
            // Encoding it anew adds the curve and the public point, which the JDK leaves out.
            return Pem.write(
                    "EC PRIVATE KEY",
                    PrivateKeyInfoFactory.createPrivateKeyInfo(key)
                            .getPrivateKey()
                            .getOctets());
        }
        if (key instanceof DSAPrivateKeyParameters dsa) {
            DSAParameters group = dsa.getParameters();
            BigInteger y = group.getG().modPow(dsa.getX(), group.getP());
            ASN1Encodable[] numbers = Stream.of(
                            BigInteger.ZERO, group.getP(), group.getQ(), group.getG(), y, dsa.getX())
                    .map(ASN1Integer::new)
                    .toArray(ASN1Encodable[]::new);
            return Pem.write("DSA PRIVATE KEY", new DERSequence(numbers).getEncoded());
        }
        return Pem.write("PRIVATE KEY", info.getEncoded());
    }

    SubjectPublicKeyInfo publicKey() throws IOException {
        if (isRsa()) {
            RSAPrivateKey rsa = RSAPrivateKey.getInstance(info.parsePrivateKey());
            return new SubjectPublicKeyInfo(
                    info.getPrivateKeyAlgorithm(), new RSAPublicKey(rsa.getModulus(), rsa.getPublicExponent()));
        }
        AsymmetricKeyParameter key = PrivateKeyFactory.createKey(info);
        if (key instanceof ECPrivateKeyParameters ec) {
            return SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(
                    new ECPublicKeyParameters(ec.getParameters().getG().multiply(ec.getD()), ec.getParameters()));
        }
        if (key instanceof Ed25519PrivateKeyParameters edwards) {
            return SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(edwards.generatePublicKey());
        }
        throw new IOException("only RSA, ECDSA and Ed25519 keys can be used in a certificate");
    }

    ContentSigner signer(SecureRandom random) throws IOException {
        boolean ec = info.getPrivateKeyAlgorithm().getAlgorithm().equals(X9ObjectIdentifiers.id_ecPublicKey);
        String keyType = isRsa() ? "RSA" : ec ? "EC" : "Ed25519";
        String signature = isRsa() ? "SHA256withRSA" : ec ? "SHA256withECDSA" : "Ed25519";
        try {
            return new JcaContentSignerBuilder(signature)
                    .setSecureRandom(random)
                    .build(KeyFactory.getInstance(keyType).generatePrivate(new PKCS8EncodedKeySpec(info.getEncoded())));
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new IOException("this key cannot sign", e);
        }
    }
}
