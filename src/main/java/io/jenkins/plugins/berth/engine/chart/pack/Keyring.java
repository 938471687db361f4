package io.jenkins.plugins.berth.engine.chart.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.UserEnvironment;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.gpg.keybox.KeyBlob;
import org.bouncycastle.gpg.keybox.PublicKeyRingBlob;
import org.bouncycastle.gpg.keybox.bc.BcKeyBox;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.api.OpenPGPCertificate;
import org.bouncycastle.openpgp.api.OpenPGPCertificate.OpenPGPComponentKey;
import org.bouncycastle.openpgp.api.OpenPGPDefaultPolicy;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.bouncycastle.openpgp.api.OpenPGPKey.OpenPGPSecretKey;
import org.bouncycastle.openpgp.api.OpenPGPKeyReader;

/** OpenPGP keys as GnuPG exports them, armored or not, or as it keeps public ones in pubring.kbx. */
public final class Keyring {
    private static final String ARMOR = "-----BEGIN PGP ";

    private final String name;
    private final List<OpenPGPCertificate> keys;

    private Keyring(String name, List<OpenPGPCertificate> keys) {
        this.name = name;
        this.keys = keys;
    }

    /** GnuPG's public keys: pubring.gpg, where Helm looks, or else pubring.kbx, where GnuPG keeps them today. */
    public static Path usualFile(Map<String, String> environment) {
        UserEnvironment user = new UserEnvironment(environment);
        Path home = user.variable("GNUPGHOME")
                .map(Path::of)
                .orElse(Path.of(user.variable("HOME").orElse(""), ".gnupg"));
        Path legacy = home.resolve("pubring.gpg");
        return Files.exists(legacy) ? legacy : home.resolve("pubring.kbx");
    }

    public static Keyring read(Path file) {
        return of(
                file.toString(),
                WholeFiles.readIfPresent(file).orElseThrow(() -> new BerthException("there is no keyring at " + file)));
    }

    /** The name is for messages. */
    public static Keyring of(String name, byte[] content) {
        List<OpenPGPCertificate> keys;
        try {
            keys = parse(content);
        } catch (IOException | RuntimeException e) {
            // The parser's own message could quote a secret key.
            throw new BerthException(name + " is damaged, or is not a file of OpenPGP keys");
        }
        if (keys.isEmpty()) {
            throw new BerthException(name + " holds no OpenPGP key");
        }
        return new Keyring(name, keys);
    }

    private static List<OpenPGPCertificate> parse(byte[] content) throws IOException {
        String text = new String(content, ISO_8859_1);
        List<OpenPGPCertificate> keys = new ArrayList<>();
        if (text.startsWith("KBXf", 8)) {
            for (KeyBlob blob : new BcKeyBox(content).getKeyBlobs()) {
                if (blob instanceof PublicKeyRingBlob ring) {
                    keys.add(new OpenPGPCertificate(ring.getPGPPublicKeyRing()));
                }
            }
            return keys;
        }
        // Several armored exports may stand one after the other.
        for (String block : text.substring(Math.max(text.indexOf(ARMOR), 0)).split("(?=" + ARMOR + ")")) {
            keys.addAll(new OpenPGPKeyReader().parseKeysOrCertificates(block.getBytes(ISO_8859_1)));
        }
        return keys;
    }

    /**
     * Unlocks a secret key, or its newest subkey that can sign.
     *
     * @param wanted part of a user id or the end of a fingerprint; empty if the keyring has one secret key
     * @param passphrase is asked, with the key's owner, only if the key is locked
     */
    public SigningKey signingKey(String wanted, Function<Signer, String> passphrase) {
        OpenPGPKey key = secretKey(wanted);
        Signer signer = describe(key);
        OpenPGPSecretKey secret = key.getSigningKeys().stream()
                .filter(part -> isValid(part, Date.from(Instant.now())))
                .map(key::getSecretKey)
                .filter(part -> part != null && !part.getPGPSecretKey().isPrivateKeyEmpty())
                .max(Comparator.comparing(OpenPGPComponentKey::getCreationTime))
                .orElseThrow(() -> new BerthException("the key of " + signer
                        + " cannot sign: it has expired, was revoked, or lacks its secret part"));
        try {
            return new SigningKey(
                    (secret.isLocked() ? secret.unlock(passphrase.apply(signer).toCharArray()) : secret.unlock())
                            .getKeyPair(),
                    signer);
        } catch (PGPException e) {
            throw new BerthException("the passphrase for the key of " + signer + " is wrong", e);
        }
    }

    private OpenPGPKey secretKey(String wanted) {
        List<OpenPGPKey> secret = keys.stream()
                .filter(OpenPGPKey.class::isInstance)
                .map(OpenPGPKey.class::cast)
                .toList();
        if (secret.isEmpty()) {
            throw new BerthException(
                    name + " holds only public keys; export a secret one with \"gpg --export-secret-keys NAME\"");
        }
        String digits = wanted.replaceFirst("^0x", "").replace(" ", "").toUpperCase(Locale.ROOT);
        List<OpenPGPKey> exact = secret.stream()
                .filter(key -> describe(key).identities().contains(wanted))
                .toList();
        List<OpenPGPKey> fitting = !exact.isEmpty()
                ? exact
                : secret.stream()
                        .filter(key ->
                                describe(key).identities().stream().anyMatch(identity -> identity.contains(wanted))
                                        || (digits.length() >= 8
                                                && describe(key).fingerprint().endsWith(digits)))
                        .toList();
        if (fitting.size() != 1) {
            throw new BerthException(name + " has " + (fitting.isEmpty() ? "no secret key" : "several secret keys")
                    + (wanted.isEmpty() ? "" : " for \"" + wanted + "\"") + "; name one of: "
                    + secret.stream().map(key -> describe(key).toString()).collect(Collectors.joining("; ")));
        }
        return fitting.get(0);
    }

    Signer signerOf(ClearSigned signed) {
        PGPSignature signature = signed.signature();
        // A keyring may hold a key twice, as exported before and after its revocation.
        List<OpenPGPComponentKey> copies = keys.stream()
                .map(key -> key.getSigningKeyFor(signature))
                .filter(Objects::nonNull)
                .toList();
        if (copies.isEmpty()) {
            throw new BerthException(signed.name() + " is signed by the key "
                    + HexFormat.of().withUpperCase().toHexDigits(signature.getKeyID()) + ", which is not in " + name);
        }
        Signer signer = describe(copies.get(0).getCertificate());
        if (!signed.isSignedBy(copies.get(0).getPGPPublicKey())) {
            throw new BerthException(signed.name() + " was changed after it was signed");
        }
        if (!copies.stream().allMatch(key -> isValid(key, Date.from(Instant.now())))) {
            throw new BerthException(
                    signed.name() + " is signed by " + signer + ", whose key has expired, was revoked or may not sign");
        }
        if (!new OpenPGPDefaultPolicy().isAcceptableSignature(signature)) {
            throw new BerthException(signed.name() + " has a signature that is too weak to trust");
        }
        return signer;
    }

    private static boolean isValid(OpenPGPComponentKey key, Date now) {
        return key.isSigningKey(now)
                && Stream.of(key, key.getCertificate().getPrimaryKey()).allMatch(part -> {
                    Date expiry = part.getKeyExpirationDateAt(now);
                    return part.isBoundAt(now)
                            && (expiry == null || expiry.toInstant().isAfter(now.toInstant()));
                });
    }

    private static Signer describe(OpenPGPCertificate key) {
        List<OpenPGPCertificate.OpenPGPUserId> valid = key.getValidUserIds();
        return new Signer(
                (valid.isEmpty() ? key.getAllUserIds() : valid)
                        .stream()
                                .map(OpenPGPCertificate.OpenPGPUserId::getUserId)
                                .toList(),
                HexFormat.of().withUpperCase().formatHex(key.getFingerprint()));
    }
}
