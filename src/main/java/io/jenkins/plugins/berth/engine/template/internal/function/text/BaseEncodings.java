package io.jenkins.plugins.berth.engine.template.internal.function.text;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.NumberText;
import java.io.ByteArrayOutputStream;
import java.util.Base64;

/** Base 64 and base 32 as strictly as Go reads them. The position in an error ends up in manifests, so it is Go's. */
public final class BaseEncodings {
    private static final String ALPHABET_32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

    private BaseEncodings() {}

    public static byte[] decode64(String text) {
        int digits = 0;
        int position = skipLineBreaks(text, 0);
        while (position < text.length() && isDigit64(text.charAt(position))) {
            digits++;
            position = skipLineBreaks(text, position + 1);
        }
        int partial = digits % 4;
        if (position == text.length() && partial > 0) {
            throw corrupt(64, position - partial);
        }
        for (int missing = partial == 0 ? 0 : 4 - partial, pad = 0; pad < missing; pad++) {
            if (partial == 1 || !text.startsWith("=", position)) {
                throw corrupt(64, pad == 0 || position == text.length() ? position : position - 1);
            }
            position = skipLineBreaks(text, position + 1);
        }
        if (position < text.length()) {
            throw corrupt(64, position);
        }
        return Base64.getMimeDecoder().decode(text);
    }

    private static boolean isDigit64(char c) {
        return c == '+' || c == '/' || NumberText.isDigit(c, Character.MAX_RADIX);
    }

    private static int skipLineBreaks(String text, int from) {
        int position = from;
        while (position < text.length() && (text.charAt(position) == '\n' || text.charAt(position) == '\r')) {
            position++;
        }
        return position;
    }

    static String encode32(byte[] bytes) {
        StringBuilder out = new StringBuilder();
        for (long bit = 0; bit < bytes.length * 8L; bit += 5) {
            int index = (int) (bit / 8);
            int pair = ((bytes[index] & 0xff) << 8) | (index + 1 < bytes.length ? bytes[index + 1] & 0xff : 0);
            out.append(ALPHABET_32.charAt((pair >> (11 - (int) (bit % 8))) & 31));
        }
        return out.append("=".repeat(-out.length() & 7)).toString();
    }

    static byte[] decode32(String given) {
        String text = ByteStrings.toLatin1(given).replace("\n", "").replace("\r", "");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int position = 0;
        for (int buffer = 0, bits = 0; position < text.length(); position++) {
            int digit = ALPHABET_32.indexOf(text.charAt(position));
            if (digit < 0) {
                break;
            }
            buffer = (buffer << 5) | digit;
            bits += 5;
            if (bits >= 8) {
                bits -= 8;
                out.write(buffer >> bits);
            }
        }
        checkPadding32(text, position);
        return out.toByteArray();
    }

    private static void checkPadding32(String text, int end) {
        int partial = end % 8;
        int groupEnd = end - partial + 8;
        if (end == text.length()) {
            if (partial > 0) {
                throw corrupt(32, end - partial);
            }
            return;
        }
        if (text.charAt(end) != '=' || partial < 2 || text.length() - end > 8) {
            throw corrupt(32, end);
        }
        if (text.length() < groupEnd) {
            throw corrupt(32, text.length());
        }
        for (int i = end; i < groupEnd; i++) {
            if (text.charAt(i) != '=') {
                throw corrupt(32, i - 1);
            }
        }
        if (partial % 3 == 0) {
            throw corrupt(32, end);
        }
    }

    private static BerthException corrupt(int base, int position) {
        return new BerthException("illegal base" + base + " data at input byte " + position);
    }
}
