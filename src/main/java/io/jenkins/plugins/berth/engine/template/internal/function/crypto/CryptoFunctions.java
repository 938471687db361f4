package io.jenkins.plugins.berth.engine.template.internal.function.crypto;

import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.Certificate;
import java.util.List;
import java.util.function.Supplier;

/** Passwords, keys and certificates. Bouncy Castle is loaded only when one of them is called. */
public enum CryptoFunctions implements Builtin {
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
    public Object call(Arguments call) {
        call.budget().checkTime();
        return switch (this) {
            case BCRYPT -> Passwords.bcrypt(call.string(0), call.evaluation().random());
            case HTPASSWD ->
                call.string(0).contains(":")
                        ? "invalid username: " + call.string(0)
                        : call.string(0) + ":"
                                + Passwords.bcrypt(
                                        call.string(1), call.evaluation().random());
            case DERIVE_PASSWORD ->
                Passwords.derive(
                        (int) call.integer(0),
                        call.string(1),
                        call.string(2),
                        call.string(3),
                        call.string(4),
                        call.evaluation().derivedKeys());
            case ENCRYPT_AES ->
                Aes.encrypt(call.string(0), call.string(1), call.evaluation().random());
            case DECRYPT_AES -> Aes.decrypt(call.string(0), call.string(1));
            case PRIVATE_KEY ->
                SigningKey.generatePem(
                        call.string(0),
                        call.evaluation().keyBits(4_096),
                        call.evaluation().random());
            case CUSTOM_CERT -> Certificate.of(CertificateIssuer.adopt(call.string(0), call.string(1)));
            case CA -> Certificate.deferredAuthority(() -> issuer(call, 1).authority(newKey(call)));
            case CA_WITH_KEY -> Certificate.of(issuer(call, 1).authority(SigningKey.parse(call.string(2))));
            case SELF_SIGNED -> {
                CertificateIssuer issuer = hostIssuer(call);
                yield Certificate.deferred(() -> issuer.selfSigned(newKey(call)));
            }
            case SELF_SIGNED_WITH_KEY -> Certificate.of(hostIssuer(call).selfSigned(SigningKey.parse(call.string(4))));
            case SIGNED -> {
                CertificateIssuer issuer = hostIssuer(call);
                Supplier<Certificate.Pems> sign =
                        () -> issuer.signed(newKey(call), authority(call).pems());
                yield authority(call).isGeneratedAuthority ? Certificate.deferred(sign) : Certificate.of(sign.get());
            }
            case SIGNED_WITH_KEY ->
                Certificate.of(hostIssuer(call)
                        .signed(
                                SigningKey.parse(call.string(5)),
                                authority(call).pems()));
        };
    }

    private static CertificateIssuer issuer(Arguments call, int days) {
        return new CertificateIssuer(
                call.string(0),
                call.evaluation().now(),
                call.integer(days),
                call.evaluation().random());
    }

    private static CertificateIssuer hostIssuer(Arguments call) {
        return issuer(call, 3).forHosts((List<?>) call.present(1), (List<?>) call.present(2));
    }

    private static Certificate authority(Arguments call) {
        return (Certificate) call.present(4);
    }

    private static SigningKey newKey(Arguments call) {
        call.budget().checkTime();
        return SigningKey.generate(
                "RSA", call.evaluation().keyBits(2_048), call.evaluation().random());
    }
}
