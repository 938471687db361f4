package io.jenkins.plugins.berth.engine.chart.web;

import io.jenkins.plugins.berth.engine.BerthException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The proxy that {@code HTTP_PROXY}, {@code HTTPS_PROXY} and {@code NO_PROXY} choose for an address, as in Helm. */
final class Proxies {
    private static final Pattern IP_ADDRESS = Pattern.compile(
            "((25[0-5]|2[0-4]\\d|1?\\d?\\d)\\.){3}(25[0-5]|2[0-4]\\d|1?\\d?\\d)|\\[?[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*]?");
    private static final Pattern WITH_PORT = Pattern.compile("([^:]*|\\[.*]):(\\d{1,5})");
    private static final Pattern NETWORK = Pattern.compile("(.*)/(\\d{1,3})");

    private Proxies() {}

    static Optional<URI> of(URI url, Map<String, String> environment) {
        String name = Urls.isHttps(url) ? "HTTPS_PROXY" : "HTTP_PROXY";
        String proxy = variable(environment, name);
        String host = url.getHost().toLowerCase(Locale.ROOT);
        if (proxy.isEmpty()
                || host.equals("localhost")
                || address(host).filter(InetAddress::isLoopbackAddress).isPresent()) {
            return Optional.empty();
        }
        for (String exception :
                variable(environment, "NO_PROXY").toLowerCase(Locale.ROOT).split(",", -1)) {
            if (covers(exception.strip(), host, Urls.port(url))) {
                return Optional.empty();
            }
        }
        if (proxy.contains("://") && !proxy.startsWith("http://")) {
            throw new BerthException(name + " must name an http:// proxy, not " + Urls.shown(proxy));
        }
        return Optional.of(Urls.parse(proxy.contains("://") ? proxy : "http://" + proxy));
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
