package io.jenkins.plugins.berth.engine.chart.pack;

import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyPair;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureGenerator;
import org.bouncycastle.openpgp.PGPSignatureSubpacketGenerator;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentSignerBuilder;

/** An unlocked secret key of a {@link Keyring}. */
public final class SigningKey {
    private final PGPKeyPair keys;
    private final Signer signer;

    SigningKey(PGPKeyPair keys, Signer signer) {
        this.keys = keys;
        this.signer = signer;
    }

    public Signer signer() {
        return signer;
    }

    PGPSignature sign(byte[] canonicalText) throws PGPException {
        PGPSignatureGenerator generator = new PGPSignatureGenerator(
                new BcPGPContentSignerBuilder(keys.getPublicKey().getAlgorithm(), HashAlgorithmTags.SHA512),
                keys.getPublicKey());
        generator.init(PGPSignature.CANONICAL_TEXT_DOCUMENT, keys.getPrivateKey());
        PGPSignatureSubpacketGenerator signed = new PGPSignatureSubpacketGenerator();
        signed.setIssuerFingerprint(false, keys.getPublicKey());
        signed.setIssuerKeyID(false, keys.getKeyID());
        generator.setHashedSubpackets(signed.generate());
        generator.update(canonicalText);
        return generator.generate();
    }
}
