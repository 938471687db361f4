package io.jenkins.plugins.berth.engine.template.internal.function.crypto;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.function.RandomFunctions;
import io.jenkins.plugins.berth.engine.template.internal.function.text.BaseEncodings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Sprig's format: base 64 of an IV and AES-256-CBC, keyed with the password itself, cut or filled to 32 bytes. */
final class Aes {
    private static final int BLOCK = 16;

    private Aes() {}

    static String encrypt(String password, String text, SecureRandom random) {
        if (text.isEmpty()) {
            return "";
        }
        byte[] iv = RandomFunctions.bytes(BLOCK, random);
        byte[] encrypted = run(Cipher.ENCRYPT_MODE, password, iv, ByteStrings.encode(text));
        return Base64.getEncoder()
                .encodeToString(ByteBuffer.allocate(BLOCK + encrypted.length)
                        .put(iv)
                        .put(encrypted)
                        .array());
    }

    static String decrypt(String password, String text) {
        if (text.isEmpty()) {
            return "";
        }
        byte[] bytes = BaseEncodings.decode64(text);
        if (bytes.length <= BLOCK) {
            throw new BerthException("the encrypted text is too short");
        }
        byte[] encrypted = Arrays.copyOfRange(bytes, BLOCK, bytes.length);
        return ByteStrings.decode(run(Cipher.DECRYPT_MODE, password, Arrays.copyOf(bytes, BLOCK), encrypted));
    }

    private static byte[] run(int mode, String password, byte[] iv, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/CBC/PKCS5Padding");
            byte[] key = Arrays.copyOf(ByteStrings.encode(password), 32);
            cipher.init(mode, new SecretKeySpec(key, "AES"), new IvParameterSpec(iv));
            return cipher.doFinal(input);
        } catch (GeneralSecurityException e) {
            throw new BerthException("wrong password or damaged text", e);
        }
    }
}
