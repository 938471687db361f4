package io.jenkins.plugins.berth.engine.internal.network;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The proxy that {@code HTTP_PROXY}, {@code HTTPS_PROXY} and {@code NO_PROXY} choose for an address, as in Go. */
public final class ProxyRules {
    private static final Pattern IP_ADDRESS = Pattern.compile(
            "((25[0-5]|2[0-4]\\d|1?\\d?\\d)\\.){3}(25[0-5]|2[0-4]\\d|1?\\d?\\d)|\\[?[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*]?");
    private static final Pattern WITH_PORT = Pattern.compile("([^:]*|\\[.*]):(\\d{1,5})");
    private static final Pattern NETWORK = Pattern.compile("(.*)/(\\d{1,3})");

    /** Whole host names with {@code *} anywhere, as Jenkins' own setting has them and {@code NO_PROXY} cannot. */
    private static final String EXEMPT_PATTERNS = "BERTH_NO_PROXY_PATTERNS";

    private ProxyRules() {}

    /** No name is looked up to decide: behind a proxy, it may not resolve. */
    public static Optional<ProxyServer> of(URI url, Map<String, String> environment) {
        boolean https = url.getScheme().equalsIgnoreCase("https");
        String name = https ? "HTTPS_PROXY" : "HTTP_PROXY";
        String proxy = variable(environment, name);
        int port = url.getPort() >= 0 ? url.getPort() : https ? 443 : 80;
        return proxy.isBlank() || isExempt(url.getHost().toLowerCase(Locale.ROOT), port, environment)
                ? Optional.empty()
                : Optional.of(ProxyServer.parse(proxy, name));
    }

    private static boolean isExempt(String host, int port, Map<String, String> environment) {
        return host.equals("localhost")
                || address(host).filter(InetAddress::isLoopbackAddress).isPresent()
                || entries(environment, "NO_PROXY").anyMatch(exception -> covers(exception, host, port))
                || entries(environment, EXEMPT_PATTERNS).anyMatch(pattern -> matches(pattern, host));
    }

    private static Stream<String> entries(Map<String, String> environment, String name) {
        return Stream.of(variable(environment, name).toLowerCase(Locale.ROOT).split(","))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty());
    }

    private static boolean matches(String pattern, String host) {
        return host.matches(
                Stream.of(pattern.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*")));
    }

    private static String variable(Map<String, String> environment, String name) {
        String value = environment.getOrDefault(name, "");
        return value.isEmpty() ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "") : value;
    }

    private static boolean covers(String exception, String host, int port) {
        Matcher withPort = WITH_PORT.matcher(exception);
        if (withPort.matches()) {
            return Integer.parseInt(withPort.group(2)) == port && covers(withPort.group(1), host, port);
        }
        Matcher network = NETWORK.matcher(exception);
        if (network.matches()) {
            return inNetwork(host, network.group(1), Integer.parseInt(network.group(2)));
        }
        if (address(exception).isPresent()) {
            return address(exception).equals(address(host));
        }
        String domain = exception.startsWith("*.") ? exception.substring(1) : exception;
        return domain.equals("*")
                || host.equals(domain)
                || host.endsWith(domain.startsWith(".") ? domain : "." + domain);
    }

    private static boolean inNetwork(String host, String network, int prefix) {
        byte[] left = address(host).map(InetAddress::getAddress).orElse(new byte[0]);
        byte[] right = address(network).map(InetAddress::getAddress).orElse(new byte[0]);
        return left.length > 0
                && left.length == right.length
                && new BigInteger(1, left).xor(new BigInteger(1, right)).bitLength()
                        <= left.length * Byte.SIZE - prefix;
    }

    /** Only literals are read, so no name is looked up. */
    private static Optional<InetAddress> address(String text) {
        try {
            return IP_ADDRESS.matcher(text).matches() ? Optional.of(InetAddress.getByName(text)) : Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }
}
