package io.jenkins.plugins.berth.engine.template.internal.function.text;

import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Quoting;
import java.util.HexFormat;
import java.util.Locale;

/** Go's escapes for HTML, JavaScript and URLs. */
public final class WebEscapes {
    private WebEscapes() {}

    public static String html(String text) {
        return text.replace("&", "&amp;")
                .replace("\"", "&#34;")
                .replace("'", "&#39;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace('\0', (char) ByteStrings.REPLACEMENT);
    }

    public static String js(String text) {
        StringBuilder out = new StringBuilder();
        text.codePoints().forEach(c -> {
            if ("\\'\"".indexOf(c) >= 0) {
                out.append('\\').append((char) c);
            } else if ("<>&=".indexOf(c) < 0 && (c == 0x7f || ByteStrings.isRawByte(c) || Quoting.isPrintable(c))) {
                out.appendCodePoint(c);
            } else {
                out.append(String.format(Locale.ROOT, "\\u%04X", c));
            }
        });
        return out.toString();
    }

    /** Percent-encodes every byte except letters, digits, {@code -_.~} and those in {@code kept}. */
    public static String percent(String text, String kept) {
        StringBuilder out = new StringBuilder();
        for (byte b : ByteStrings.encode(text)) {
            if (b > 0 && (Character.isLetterOrDigit(b) || "-_.~".indexOf(b) >= 0 || kept.indexOf(b) >= 0)) {
                out.append((char) b);
            } else {
                out.append('%').append(HexFormat.of().withUpperCase().toHexDigits(b));
            }
        }
        return out.toString();
    }
}
