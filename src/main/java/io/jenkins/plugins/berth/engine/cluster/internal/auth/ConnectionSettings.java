package io.jenkins.plugins.berth.engine.cluster.internal.auth;

import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a connection was given. A text that is empty overrides nothing.
 *
 * @param kubeconfig the text or the path, as the source says
 */
public record ConnectionSettings(
        Source source,
        String kubeconfig,
        Map<String, String> environment,
        String context,
        String server,
        @Nullable String token,
        String certificateAuthority,
        String certificateAuthorityFile,
        String tlsServerName,
        String impersonatedUser,
        List<String> impersonatedGroups,
        boolean insecure,
        boolean restricted,
        Duration patience,
        String directory)
        implements Serializable {
    /** Where the cluster and the identity come from. */
    public enum Source {
        AMBIENT,
        KUBECONFIG_TEXT,
        KUBECONFIG_FILE,
        SERVER
    }

    public ConnectionSettings inContext(String name) {
        return new ConnectionSettings(
                source,
                kubeconfig,
                environment,
                name,
                server,
                token,
                certificateAuthority,
                certificateAuthorityFile,
                tlsServerName,
                impersonatedUser,
                impersonatedGroups,
                insecure,
                restricted,
                patience,
                directory);
    }

    /** Where relative paths start. */
    public Path workingDirectory() {
        return Path.of(directory);
    }

    /** Holds no secret. */
    @Override
    public String toString() {
        String from =
                switch (source) {
                    case AMBIENT -> "the default kubeconfig";
                    case KUBECONFIG_TEXT -> "the given kubeconfig";
                    case KUBECONFIG_FILE -> "kubeconfig " + kubeconfig;
                    case SERVER -> "server " + server.replaceFirst("//.*@", "//");
                };
        return context.isEmpty() ? from : from + ", context " + context;
    }
}
