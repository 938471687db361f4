package io.jenkins.plugins.berth.engine.template;

import java.security.SecureRandom;
import java.util.List;

/** Passwords, keys and certificates. Bouncy Castle is loaded only when one of them is called. */
enum CryptoFunctions implements Builtin {
    BCRYPT("bcrypt(string)"),
    HTPASSWD("htpasswd(string, string)"),
    DERIVE_PASSWORD("derivePassword(uint32, string, string, string, string)"),
    ENCRYPT_AES("encryptAES(string, string)"),
    DECRYPT_AES("decryptAES(string, string)"),
    PRIVATE_KEY("genPrivateKey(string)"),
    CUSTOM_CERT("buildCustomCert(string, string)"),
    CA("genCA(string, int)"),
    CA_WITH_KEY("genCAWithKey(string, int, string)"),
    SELF_SIGNED("genSelfSignedCert(string, list, list, int)"),
    SELF_SIGNED_WITH_KEY("genSelfSignedCertWithKey(string, list, list, int, string)"),
    SIGNED("genSignedCert(string, list, list, int, certificate)"),
    SIGNED_WITH_KEY("genSignedCertWithKey(string, list, list, int, certificate, string)");

    private final String declaration;

    CryptoFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public Object call(Call call) {
        call.budget().checkTime();
        SecureRandom random = call.renderer().random();
        return switch (this) {
            case BCRYPT -> Passwords.bcrypt(call.string(0), random);
            case HTPASSWD ->
                call.string(0).contains(":")
                        ? "invalid username: " + call.string(0)
                        : call.string(0) + ":" + Passwords.bcrypt(call.string(1), random);
            case DERIVE_PASSWORD ->
                Passwords.derive((int) call.integer(0), call.string(1), call.string(2), call.string(3), call.string(4));
            case ENCRYPT_AES -> Aes.encrypt(call.string(0), call.string(1), random);
            case DECRYPT_AES -> Aes.decrypt(call.string(0), call.string(1));
            case PRIVATE_KEY -> SigningKey.generatePem(call.string(0), random);
            case CUSTOM_CERT -> CertificateIssuer.adopt(call.string(0), call.string(1));
            case CA, CA_WITH_KEY -> issuer(call, 1).authority(key(call, 2));
            case SELF_SIGNED, SELF_SIGNED_WITH_KEY -> hostIssuer(call).selfSigned(key(call, 4));
            case SIGNED, SIGNED_WITH_KEY -> hostIssuer(call).signed(key(call, 5), (Certificate) call.present(4));
        };
    }

    private static CertificateIssuer issuer(Call call, int days) {
        return new CertificateIssuer(
                call.string(0),
                call.renderer().now(),
                call.integer(days),
                call.renderer().random());
    }

    private static CertificateIssuer hostIssuer(Call call) {
        return issuer(call, 3).forHosts((List<?>) call.present(1), (List<?>) call.present(2));
    }

    private static SigningKey key(Call call, int index) {
        return index < call.count()
                ? SigningKey.parse(call.string(index))
                : SigningKey.generate("RSA", 2_048, call.renderer().random());
    }
}
