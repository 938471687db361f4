package io.jenkins.plugins.berth.engine.chart.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.bcpg.ArmoredInputStream;
import org.bouncycastle.bcpg.ArmoredOutputStream;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentVerifierBuilderProvider;

/**
 * A text with its signature, in OpenPGP's cleartext form (RFC 9580, section 7).
 *
 * @param text exactly what is signed, with nothing that stood around it
 */
record ClearSigned(String name, String text, PGPSignature signature) {
    private static final String MESSAGE = "-----BEGIN PGP SIGNED MESSAGE-----\n";
    private static final String SIGNATURE = "\n-----BEGIN PGP SIGNATURE-----";

    static String sign(String text, SigningKey key) {
        ByteArrayOutputStream armored = new ByteArrayOutputStream();
        try (ArmoredOutputStream armor =
                ArmoredOutputStream.builder().clearHeaders().build(armored)) {
            key.sign(canonical(text)).encode(armor);
        } catch (IOException | PGPException e) {
            throw new BerthException("cannot sign with the key of " + key.signer() + ": " + e.getMessage(), e);
        }
        return MESSAGE + "Hash: SHA512\n\n" + text.replaceAll("(?md)^-", "- -") + "\n"
                + armored.toString(UTF_8).replace("\r\n", "\n");
    }

    static ClearSigned parse(String file, String name) {
        String whole = file.replace("\r\n", "\n");
        int start = whole.indexOf(MESSAGE);
        int textStart = start < 0 ? -1 : whole.indexOf("\n\n", start) + 2;
        int end = textStart < 2 ? -1 : whole.indexOf(SIGNATURE, textStart);
        if (end < 0) {
            throw new BerthException(name + " is not a provenance file: it holds no signed message");
        }
        try (InputStream armor = new ArmoredInputStream(
                new ByteArrayInputStream(whole.substring(end + 1).getBytes(UTF_8)))) {
            if (new BcPGPObjectFactory(armor).nextObject() instanceof PGPSignatureList signatures
                    && !signatures.isEmpty()) {
                return new ClearSigned(
                        name, whole.substring(textStart, end).replaceAll("(?md)^- ", ""), signatures.get(0));
            }
            throw new IOException("it is empty");
        } catch (IOException | RuntimeException e) {
            throw new BerthException(name + " has a damaged signature: " + e.getMessage(), e);
        }
    }

    boolean isSignedBy(PGPPublicKey key) {
        try {
            signature.init(new BcPGPContentVerifierBuilderProvider(), key);
            signature.update(canonical(text));
            return signature.getSignatureType() <= PGPSignature.CANONICAL_TEXT_DOCUMENT && signature.verify();
        } catch (PGPException e) {
            throw new BerthException("cannot check the signature in " + name + ": " + e.getMessage(), e);
        }
    }

    private static byte[] canonical(String text) {
        return Stream.of(text.split("\n", -1))
                .map(line -> line.replaceFirst("(?<![ \t])[ \t]++\\z", ""))
                .collect(Collectors.joining("\r\n"))
                .getBytes(UTF_8);
    }
}
