package io.jenkins.plugins.berth.engine.cluster.internal.http;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLPeerUnverifiedException;

/**
 * Why a request got no answer, in a user's words, whichever HTTP client reported it.
 *
 * @param wasConnected whether the request may have reached the server
 */
record Outage(String explanation, boolean wasConnected) {
    static Outage of(IOException failure) {
        List<Throwable> causes = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .toList();
        String detail = causes.stream()
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .reduce((outer, inner) -> inner)
                .orElse("");
        if (has(causes, UnknownHostException.class) || has(causes, UnresolvedAddressException.class)) {
            return new Outage("its host name is not known", false);
        }
        if (has(causes, CertificateException.class) || has(causes, SSLPeerUnverifiedException.class)) {
            return new Outage(
                    "its certificate is not trusted (" + detail + "); check the certificate authority", false);
        }
        if (has(causes, ConnectException.class) || has(causes, NoRouteToHostException.class)) {
            return new Outage(detail.isEmpty() ? "connection refused" : detail.toLowerCase(Locale.ROOT), false);
        }
        if (has(causes, SocketTimeoutException.class)) {
            return new Outage(detail, !detail.toLowerCase(Locale.ROOT).startsWith("connect"));
        }
        return new Outage("the connection was lost" + (detail.isEmpty() ? "" : " (" + detail + ")"), true);
    }

    private static boolean has(List<Throwable> causes, Class<?> type) {
        return causes.stream().anyMatch(type::isInstance);
    }
}
