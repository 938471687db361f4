package io.jenkins.plugins.berth.engine.internal.network;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;

/** Why a request got no answer. */
public record Outage(Kind kind, String detail) {
    /** How far the request came. */
    public enum Kind {
        UNKNOWN_HOST,
        NOT_CONNECTED,
        REFUSED_BY_PROXY,
        UNTRUSTED,
        NO_TLS,
        STALLED,
        LOST
    }

    private static final String TUNNEL_REFUSED = "Unexpected response code for CONNECT: ";

    public static Outage of(IOException failure) {
        List<Throwable> causes = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .toList();
        String detail = causes.stream()
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .reduce((outer, inner) -> inner)
                .orElse("");
        if (detail.equals("Failed to authenticate with proxy")) {
            return new Outage(Kind.REFUSED_BY_PROXY, "the proxy wants a user and password, or rejected them");
        }
        if (detail.startsWith(TUNNEL_REFUSED)) {
            return new Outage(
                    Kind.REFUSED_BY_PROXY, "the proxy answered HTTP " + detail.substring(TUNNEL_REFUSED.length()));
        }
        return new Outage(kindOf(causes, detail), detail);
    }

    /** Whether the request may have reached the server. */
    public boolean wasConnected() {
        return kind == Kind.STALLED || kind == Kind.LOST || kind == Kind.NO_TLS;
    }

    /** In a user's words. */
    public String explanation() {
        return switch (kind) {
            case UNKNOWN_HOST -> "its host name is not known";
            case NOT_CONNECTED -> detail.isEmpty() ? "connection refused" : detail.toLowerCase(Locale.ROOT);
            case UNTRUSTED -> "its certificate is not trusted (" + detail + "); check the certificate authority";
            case NO_TLS -> "TLS failed (" + detail + ")";
            case REFUSED_BY_PROXY, STALLED -> detail;
            case LOST -> "the connection was lost" + (detail.isEmpty() ? "" : " (" + detail + ")");
        };
    }

    private static Kind kindOf(List<Throwable> causes, String detail) {
        if (has(causes, UnknownHostException.class)) {
            return Kind.UNKNOWN_HOST;
        }
        if (has(causes, CertificateException.class) || has(causes, SSLPeerUnverifiedException.class)) {
            return Kind.UNTRUSTED;
        }
        if (has(causes, ConnectException.class)
                || has(causes, NoRouteToHostException.class)
                || detail.startsWith("SOCKS")) {
            return Kind.NOT_CONNECTED;
        }
        if (has(causes, SocketTimeoutException.class)) {
            return detail.toLowerCase(Locale.ROOT).startsWith("connect") ? Kind.NOT_CONNECTED : Kind.STALLED;
        }
        // TLS also reports a connection that merely broke.
        return causes.get(causes.size() - 1) instanceof SSLException ? Kind.NO_TLS : Kind.LOST;
    }

    private static boolean has(List<Throwable> causes, Class<?> type) {
        return causes.stream().anyMatch(type::isInstance);
    }
}
