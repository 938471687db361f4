package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.BerthException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.zip.Adler32;

/** Base 64, base 32 and checksums. A text that does not decode gives Go's error message as the result. */
enum EncodingFunctions implements Builtin {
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
    public Object call(Call call) {
        byte[] bytes = ByteStrings.encode(call.string(0));
        return switch (this) {
            case B64ENC -> Base64.getEncoder().encodeToString(bytes);
            case B64DEC, B32DEC -> decode(call.string(0));
            case B32ENC -> BaseCodes.encode32(bytes);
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
            return GoValues.string(this == B64DEC ? BaseCodes.decode64(text) : BaseCodes.decode32(text));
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
