package io.jenkins.plugins.berth.engine.template.internal.function.text;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** URLs as Go's {@code net/url} splits and joins them. {@code java.net.URI} refuses much that Go accepts. */
final class GoUrls {
    private static final Pattern PARTS =
            Pattern.compile("(?s)(?:([A-Za-z][A-Za-z0-9+.-]*):)?([^?#]*)(?:\\?([^#]*))?(?:#(.*))?");
    private static final Pattern HOST = Pattern.compile("(?s)(?:\\[(.*:.*)]|([^\\[].*?|))(?::[0-9]*)?");
    private static final Pattern USER = Pattern.compile("[\\w.:~!$&'()*+,;=%@-]*");
    private static final String KEPT_IN_HOST = "!$&'()*+,;=:[]<>\"";
    private static final String KEPT_IN_USER = "$&+,;=";
    private static final String KEPT_IN_PATH = "$&+,/:;=@";
    private static final String KEPT_IN_FRAGMENT = "$&+,/:;=?@!()*";

    private GoUrls() {}

    static Map<String, @Nullable Object> parse(String url) {
        Matcher parts = PARTS.matcher(url);
        require(parts.matches(), "malformed");
        require(url.split("#", 2)[0].chars().noneMatch(c -> c < ' ' || c == 0x7f), "invalid control character");
        String scheme = Objects.toString(parts.group(1), "").toLowerCase(Locale.ROOT);
        String path = parts.group(2);
        boolean opaque = !scheme.isEmpty() && !path.startsWith("/");
        require(opaque || !path.split("/", 2)[0].contains(":"), "first path segment cannot contain colon");
        String authority = "";
        if (path.startsWith("//") && (!scheme.isEmpty() || !path.startsWith("///"))) {
            authority = path.substring(2).split("/", 2)[0];
            path = path.substring(2 + authority.length());
        }
        int at = authority.lastIndexOf('@');
        String host = unescapeHost(authority.substring(at + 1));
        Map<String, @Nullable Object> result = new LinkedHashMap<>();
        result.put("scheme", scheme);
        result.put("userinfo", at < 0 ? "" : userinfo(authority.substring(0, at)));
        result.put("host", host);
        result.put("hostname", hostname(host, scheme));
        result.put("path", opaque ? "" : unescape(path));
        result.put("opaque", opaque ? path : "");
        result.put("query", Objects.toString(parts.group(3), ""));
        result.put("fragment", unescape(Objects.toString(parts.group(4), "")));
        return result;
    }

    private static String unescapeHost(String host) {
        String plain = host.replaceAll("%25|%[89A-Fa-f]\\p{XDigit}|\\P{ASCII}", "");
        require(WebEscapes.percent(plain, KEPT_IN_HOST).equals(plain), "invalid character in host name");
        return unescape(host);
    }

    private static String hostname(String host, String scheme) {
        Matcher parts = HOST.matcher(host.startsWith(":") ? "x" + host : host);
        require(parts.matches() && host.indexOf('[', 1) < 0, "invalid host");
        if (parts.group(1) != null) {
            require(parts.group(1).matches("(?s)[\\p{XDigit}:.]+(%.+)?"), "invalid IPv6 host");
            return parts.group(1);
        }
        String name = parts.group(2).substring(host.startsWith(":") ? 1 : 0);
        // Database URLs list several hosts, each with its port.
        boolean hasPort = !parts.group(2).equals(parts.group());
        boolean web = scheme.equals("http") || scheme.equals("https");
        require(!name.contains(":") || (hasPort && !web), "invalid port after host");
        return name;
    }

    private static String userinfo(String text) {
        require(USER.matcher(text).matches(), "invalid userinfo");
        return Stream.of(text.split(":", 2))
                .map(part -> WebEscapes.percent(unescape(part), KEPT_IN_USER))
                .collect(Collectors.joining(":"));
    }

    private static String unescape(String text) {
        String bytes = ByteStrings.toLatin1(text);
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < bytes.length(); i++) {
            if (bytes.charAt(i) == '%') {
                require(
                        i + 2 < bytes.length()
                                && HexFormat.isHexDigit(bytes.charAt(i + 1))
                                && HexFormat.isHexDigit(bytes.charAt(i + 2)),
                        "invalid URL escape");
                out.append((char) HexFormat.fromHexDigits(bytes, i + 1, i + 3));
                i += 2;
            } else {
                out.append(bytes.charAt(i));
            }
        }
        return ByteStrings.fromLatin1(out);
    }

    static String join(Map<String, @Nullable Object> parts) {
        String scheme = part(parts, "scheme");
        String user = part(parts, "userinfo");
        String authority =
                (user.isEmpty() ? "" : userinfo(user) + "@") + WebEscapes.percent(part(parts, "host"), KEPT_IN_HOST);
        String path = part(parts, "path").equals("*") ? "*" : WebEscapes.percent(part(parts, "path"), KEPT_IN_PATH);
        StringBuilder out = new StringBuilder(scheme.isEmpty() ? "" : scheme + ":");
        if (!part(parts, "opaque").isEmpty()) {
            out.append(part(parts, "opaque"));
        } else {
            if (!authority.isEmpty() || (!scheme.isEmpty() && !path.isEmpty())) {
                out.append("//").append(authority);
            }
            if (!path.isEmpty() && !path.startsWith("/") && !part(parts, "host").isEmpty()) {
                out.append('/');
            }
            out.append(out.isEmpty() && path.split("/", 2)[0].contains(":") ? "./" : "")
                    .append(path);
        }
        String query = part(parts, "query");
        String fragment = WebEscapes.percent(part(parts, "fragment"), KEPT_IN_FRAGMENT);
        return out + (query.isEmpty() ? "" : "?" + query) + (fragment.isEmpty() ? "" : "#" + fragment);
    }

    private static String part(Map<String, @Nullable Object> parts, String key) {
        if (parts.getOrDefault(key, "") instanceof String text) {
            return text;
        }
        throw new BerthException("the " + key + " key must be a string, not " + GoTypes.name(parts.get(key)));
    }

    /** The URL stays out of the message, because it may hold a password. */
    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new BerthException("unable to parse url: " + problem);
        }
    }
}
