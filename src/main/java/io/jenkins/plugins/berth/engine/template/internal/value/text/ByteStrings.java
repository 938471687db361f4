package io.jenkins.plugins.berth.engine.template.internal.value.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Utf8;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;

/** A Java string seen as Go sees it, as bytes. {@link GoValues} describes how bytes that are not UTF-8 are held. */
public final class ByteStrings {
    public static final int REPLACEMENT = 0xFFFD;
    private static final int RAW = 0xDC00;

    private ByteStrings() {}

    public static boolean isRawByte(int codePoint) {
        return codePoint >= RAW + 0x80 && codePoint <= RAW + 0xff;
    }

    static boolean isRune(long value) {
        return value >= 0 && value <= Character.MAX_CODE_POINT && (value < 0xD800 || value > 0xDFFF);
    }

    static char ofByte(int value) {
        return (char) (value < 0x80 ? value : RAW + value);
    }

    public static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasRawBytes(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (isRawByte(text.charAt(i)) && (i == 0 || !Character.isHighSurrogate(text.charAt(i - 1)))) {
                return true;
            }
        }
        return false;
    }

    public static byte[] encode(String text) {
        if (!hasRawBytes(text)) {
            return text.getBytes(UTF_8);
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream(text.length());
        text.codePoints().forEach(c -> {
            if (c < 0x80 || isRawByte(c)) {
                out.write(c);
            } else {
                out.writeBytes(Character.toString(c).getBytes(UTF_8));
            }
        });
        return out.toByteArray();
    }

    static String decode(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, UTF_8);
        if (text.indexOf(REPLACEMENT) < 0) {
            return text;
        }
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from);
        CharBuffer out = CharBuffer.allocate(to - from);
        while (decoder.decode(in, out, true).isError()) {
            out.put(ofByte(in.get() & 0xff));
        }
        return out.flip().toString();
    }

    /** Turns raw bytes that together spell a character into that character. */
    public static String rejoin(String text) {
        return hasRawBytes(text) ? decode(encode(text)) : text;
    }

    public static int length(String text) {
        return isAscii(text) ? text.length() : encode(text).length;
    }

    /** Go's {@code text[from:to]}. */
    public static String slice(String text, long from, long to) {
        byte[] bytes = isAscii(text) ? null : encode(text);
        int length = bytes == null ? text.length() : bytes.length;
        if (from < 0 || from > to || to > length) {
            throw new BerthException("slice bounds out of range [" + from + ":" + to + "] with length " + length);
        }
        return bytes == null ? text.substring((int) from, (int) to) : decode(bytes, (int) from, (int) to);
    }

    /** One char for each byte, for the functions that count bytes where they mean characters. */
    public static String toLatin1(String text) {
        return new String(encode(text), ISO_8859_1);
    }

    public static String fromLatin1(CharSequence bytes) {
        return decode(bytes.toString().getBytes(ISO_8859_1));
    }

    /** Go's {@code []rune(text)}. */
    public static int[] runes(String text) {
        int[] runes = new int[text.codePointCount(0, text.length())];
        for (int i = 0, position = 0; i < runes.length; i++) {
            int c = text.codePointAt(position);
            position += Character.charCount(c);
            runes[i] = isRawByte(c) ? REPLACEMENT : c;
        }
        return runes;
    }

    public static String[] sorted(Collection<String> strings) {
        String[] sorted = strings.toArray(new String[0]);
        Arrays.sort(sorted, ByteOrder.INSTANCE);
        return sorted;
    }

    private enum ByteOrder implements Comparator<String> {
        INSTANCE;

        @Override
        public int compare(String left, String right) {
            return Utf8.compare(left, right);
        }
    }

    /** Go's {@code string(bytes)}. */
    public static String decode(byte[] bytes) {
        return decode(bytes, 0, bytes.length);
    }
}
