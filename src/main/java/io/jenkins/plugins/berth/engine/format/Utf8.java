package io.jenkins.plugins.berth.engine.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** UTF-8, the encoding of every file Berth reads and of Go's strings. */
public final class Utf8 {
    private Utf8() {}

    /** Decodes a file, refusing another encoding with the file's name and line. */
    public static String decode(byte[] bytes, String name) {
        String text = new String(bytes, UTF_8);
        return text.indexOf('\uFFFD') < 0 ? text : decodeStrictly(bytes, name);
    }

    private static String decodeStrictly(byte[] bytes, String name) {
        ByteBuffer input = ByteBuffer.wrap(bytes);
        try {
            return UTF_8.newDecoder().decode(input).toString();
        } catch (CharacterCodingException e) {
            int line = 1;
            for (int i = 0; i < input.position(); i++) {
                line += bytes[i] == '\n' ? 1 : 0;
            }
            throw new BerthException(name + ":" + line + ": not valid UTF-8; save the file as UTF-8", e);
        }
    }

    /** Orders strings by their UTF-8 bytes, as Go does. */
    public static int compare(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return left.codePointAt(i) - right.codePointAt(i);
            }
        }
        return left.length() - right.length();
    }

    static String withoutByteOrderMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
