package io.jenkins.plugins.berth.engine.template.internal.function.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.template.internal.function.RandomFunctions;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Runes;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.bouncycastle.crypto.generators.SCrypt;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;

/** Password hashes, and passwords derived by the Master Password algorithm. Errors are results, as in Helm. */
final class Passwords {
    private static final int BCRYPT_COST = 10;
    private static final int BCRYPT_MAX_BYTES = 72;
    private static final String SCOPE = "com.lyndir.masterpassword";
    private static final String VOWELS = "aeiou";
    private static final String CONSONANTS = "bcdfghjklmnpqrstvwxyz";
    private static final String DIGITS = "0123456789";

    private Passwords() {}

    static String bcrypt(String password, SecureRandom random) {
        byte[] bytes = ByteStrings.encode(password);
        if (bytes.length > BCRYPT_MAX_BYTES) {
            return "failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes";
        }
        return OpenBSDBCrypt.generate("2a", bytes, RandomFunctions.bytes(16, random), BCRYPT_COST);
    }

    static String derive(
            int counter, String type, String password, String user, String site, Map<List<String>, byte[]> keys) {
        List<String> shapes = shapes(type);
        if (shapes.isEmpty()) {
            return "cannot find password template " + type;
        }
        HMac mac = new HMac(new SHA256Digest());
        mac.init(new KeyParameter(keys.computeIfAbsent(
                List.of(password, user),
                absent -> SCrypt.generate(ByteStrings.encode(password), scoped(user), 32_768, 8, 2, 64))));
        byte[] message = scoped(site);
        mac.update(message, 0, message.length);
        mac.update(ByteBuffer.allocate(Integer.BYTES).putInt(counter).array(), 0, Integer.BYTES);
        byte[] seed = new byte[mac.getMacSize()];
        mac.doFinal(seed, 0);
        String shape = shapes.get((seed[0] & 0xff) % shapes.size());
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < shape.length(); i++) {
            String choices = characters(shape.charAt(i));
            out.append(choices.charAt((seed[i + 1] & 0xff) % choices.length()));
        }
        return out.toString();
    }

    private static byte[] scoped(String name) {
        byte[] bytes = ByteStrings.encode(name);
        return ByteBuffer.allocate(SCOPE.length() + Integer.BYTES + bytes.length)
                .put(SCOPE.getBytes(UTF_8))
                .putInt(bytes.length)
                .put(bytes)
                .array();
    }

    private static List<String> shapes(String type) {
        return switch (type) {
            case "maximum" -> List.of("ano" + "x".repeat(17), "a" + "x".repeat(17) + "no");
            case "long" -> longShapes();
            case "medium" -> List.of("CvcnoCvc", "CvcCvcno");
            case "short" -> List.of("Cvcn");
            case "basic" -> List.of("aaanaaan", "aannaaan", "aaannaaa");
            case "pin" -> List.of("nnnn");
            default -> List.of();
        };
    }

    /** Three syllables, each ending in a vowel or a consonant, with a digit and a symbol after one of them. */
    private static List<String> longShapes() {
        List<String> shapes = new ArrayList<>();
        for (String endings : List.of("vvv", "cvv", "vcv", "vvc", "ccv", "vcc", "cvc")) {
            String syllables = endings.replaceAll("[vc]", "Cvc$0");
            for (int end = 4; end <= syllables.length(); end += 4) {
                shapes.add(syllables.substring(0, end) + "no" + syllables.substring(end));
            }
        }
        return shapes;
    }

    private static String characters(char kind) {
        return switch (kind) {
            case 'C' -> Runes.upper(CONSONANTS);
            case 'c' -> CONSONANTS;
            case 'v' -> VOWELS;
            case 'n' -> DIGITS;
            case 'o' -> "@&%?,=[]_:-+*$#!'^~;()/.";
            case 'a' -> Runes.upper(VOWELS) + VOWELS + characters('C') + CONSONANTS;
            default -> characters('a') + DIGITS + "!@#$%^&*()";
        };
    }
}
