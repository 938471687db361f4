package io.jenkins.plugins.berth.engine.template.internal.function.text;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.zip.Adler32;

/** Base 64, base 32 and checksums. A text that does not decode gives Go's error message as the result. */
public enum EncodingFunctions implements Builtin {
    B64ENC("b64enc(string)"),
    B64DEC("b64dec(string)"),
    B32ENC("b32enc(string)"),
    B32DEC("b32dec(string)"),
    SHA1("sha1sum(string)"),
    SHA256("sha256sum(string)"),
    SHA512("sha512sum(string)"),
    ADLER32("adler32sum(string)");

    private final String declaration;

    EncodingFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public Object call(Arguments call) {
        byte[] bytes = ByteStrings.encode(call.string(0));
        return switch (this) {
            case B64ENC -> Base64.getEncoder().encodeToString(bytes);
            case B64DEC, B32DEC -> decode(call.string(0));
            case B32ENC -> BaseEncodings.encode32(bytes);
            case SHA1 -> digest("SHA-1", bytes);
            case SHA256 -> digest("SHA-256", bytes);
            case SHA512 -> digest("SHA-512", bytes);
            case ADLER32 -> {
                Adler32 checksum = new Adler32();
                checksum.update(bytes);
                yield Long.toString(checksum.getValue());
            }
        };
    }

    private String decode(String text) {
        try {
            return ByteStrings.decode(this == B64DEC ? BaseEncodings.decode64(text) : BaseEncodings.decode32(text));
        } catch (BerthException corrupt) {
            return corrupt.getMessage();
        }
    }

    private static String digest(String algorithm, byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new BerthException("this Java runtime has no " + algorithm, e);
        }
    }
}
