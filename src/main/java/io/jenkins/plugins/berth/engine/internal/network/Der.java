package io.jenkins.plugins.berth.engine.internal.network;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A little of ASN.1's binary form. A key needs no more than this, whereas BouncyCastle is 11 MB for a new agent to
 * fetch, in signed jars that a new JVM has to verify.
 */
public final class Der {
    public static final int INTEGER = 0x02;
    public static final int BITS = 0x03;
    public static final int OCTETS = 0x04;
    public static final int SEQUENCE = 0x30;

    private static final int LONG_FORM = 0x80;

    private Der() {}

    /** The encoding of an element whose content is these parts. */
    public static byte[] encode(int tag, byte[]... parts) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        Stream.of(parts).forEach(content::writeBytes);
        ByteArrayOutputStream element = new ByteArrayOutputStream();
        element.write(tag);
        int length = content.size();
        int digits = length < LONG_FORM ? 0 : (BigInteger.valueOf(length).bitLength() + 7) / 8;
        element.write(digits == 0 ? length : LONG_FORM + digits);
        for (int digit = digits - 1; digit >= 0; digit--) {
            element.write(length >> (8 * digit));
        }
        element.writeBytes(content.toByteArray());
        return element.toByteArray();
    }

    /** An object identifier, from the hexadecimal digits of its content. */
    public static byte[] identifier(String hex) {
        return encode(0x06, HexFormat.of().parseHex(hex));
    }

    /** The content of the first element with this tag, among those that stand side by side. Empty if they are damaged. */
    static Optional<byte[]> find(int tag, byte[] elements) {
        for (int at = 0; at + 2 <= elements.length; ) {
            int found = Byte.toUnsignedInt(elements[at++]);
            int length = Byte.toUnsignedInt(elements[at++]);
            if (length >= LONG_FORM) {
                int digits = length - LONG_FORM;
                if (digits > 3 || digits > elements.length - at) {
                    return Optional.empty();
                }
                length = new BigInteger(1, elements, at, digits).intValue();
                at += digits;
            }
            if (length > elements.length - at) {
                return Optional.empty();
            }
            if (found == tag) {
                return Optional.of(Arrays.copyOfRange(elements, at, at + length));
            }
            at += length;
        }
        return Optional.empty();
    }
}
