package io.jenkins.plugins.berth.engine.internal.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Which servers' certificates are accepted. */
public final class Trust {
    private Trust() {}

    public static X509TrustManager only(Collection<X509Certificate> authorities) {
        try {
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            for (Certificate authority : authorities) {
                store.setCertificateEntry("authority " + store.size(), authority);
            }
            return of(store);
        } catch (GeneralSecurityException | IOException e) {
            throw new BerthException("cannot set up TLS: " + e.getMessage(), e);
        }
    }

    /**
     * Java's authorities, and those in {@code SSL_CERT_FILE} and {@code SSL_CERT_DIR}. As in Go, a file that cannot be
     * read adds none.
     */
    public static X509TrustManager system(Map<String, String> environment, Path workingDirectory) {
        Set<X509Certificate> added = addedFiles(environment, workingDirectory).stream()
                .flatMap(file -> certificatesIn(file).stream())
                .collect(Collectors.toCollection(HashSet::new));
        X509TrustManager java = of(null);
        if (added.isEmpty()) {
            return java;
        }
        added.addAll(List.of(java.getAcceptedIssuers()));
        return only(added);
    }

    /** The files that {@link #system} reads. */
    public static List<File> addedFiles(Map<String, String> environment, Path workingDirectory) {
        Stream<File> inDirectories = Stream.of(
                        environment.getOrDefault("SSL_CERT_DIR", "").split(File.pathSeparator))
                .filter(name -> !name.isEmpty())
                .flatMap(name -> Stream.ofNullable(
                        workingDirectory.resolve(name).toFile().listFiles()))
                .flatMap(Stream::of);
        File named = workingDirectory
                .resolve(environment.getOrDefault("SSL_CERT_FILE", ""))
                .toFile();
        return Stream.concat(Stream.of(named), inDirectories)
                .filter(File::isFile)
                .toList();
    }

    /** For a user who asked to skip verification. */
    public static X509TrustManager everyone() {
        return new Everyone();
    }

    private static List<X509Certificate> certificatesIn(File file) {
        try {
            return Pem.certificates(new String(Files.readAllBytes(file.toPath()), UTF_8));
        } catch (IOException e) {
            return List.of();
        }
    }

    private static X509TrustManager of(@Nullable KeyStore authorities) {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(authorities);
            return (X509TrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException e) {
            throw new BerthException("cannot set up TLS: " + e.getMessage(), e);
        }
    }

    /** Being "extended", it also takes over the check of the host name. */
    private static final class Everyone extends X509ExtendedTrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
