package io.jenkins.plugins.berth.engine;

import java.util.HexFormat;

/** Keeps text from charts, logs and the cluster from steering the terminal that shows it. */
public final class ControlCharacters {
    private ControlCharacters() {}

    /**
     * Writes each control character as JSON would, which is also right inside a JSON string. Tabs and line endings
     * stay; a carriage return by itself does not, since what follows it overwrites the line.
     */
    public static String escape(String text) {
        StringBuilder escaped = null;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Character.isISOControl(c) && c != '\n' && c != '\t' && !text.startsWith("\r\n", at)) {
                escaped = escaped == null ? new StringBuilder().append(text, 0, at) : escaped;
                escaped.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else if (escaped != null) {
                escaped.append(c);
            }
        }
        return escaped == null ? text : escaped.toString();
    }
}
