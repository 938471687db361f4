package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.pack.Keyring;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which chart to load, and how to reach it. Nothing is read yet, so the request can travel to where the files are. */
public final class ChartRequest implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String reference;
    private final String repository;
    private final String version;
    private final String repositoryConfig;
    private final String registryConfig;
    private final Access access;
    private final @Nullable Map<String, ChartRequest> known;
    private final @Nullable String keyringFile;
    private final byte @Nullable [] keys;

    private ChartRequest(Builder builder) {
        reference = builder.reference;
        repository = builder.repository;
        version = builder.version;
        repositoryConfig = builder.repositoryConfig;
        registryConfig = builder.registryConfig;
        keyringFile = builder.keyringFile;
        keys = builder.keys;
        known = Map.copyOf(builder.known);
        access = new Access(
                builder.credentials,
                builder.passCredentials,
                builder.caFile,
                builder.certificateFile,
                builder.keyFile,
                builder.insecure,
                builder.plainHttp);
    }

    /** Starts from a folder, a .tgz, its URL, {@code repo/name}, {@code oci://…}, or a name in a repository. */
    public static Builder builder(String reference) {
        return new Builder(reference);
    }

    String reference() {
        return reference;
    }

    String repository() {
        return repository;
    }

    String version() {
        return version;
    }

    String repositoryConfig() {
        return repositoryConfig;
    }

    String registryConfig() {
        return registryConfig;
    }

    Map<String, ChartRequest> knownRepositories() {
        return known == null ? Map.of() : known;
    }

    Access access() {
        return access;
    }

    /** Present if charts are to be verified. */
    Optional<Keyring> keyring(Path folder, Map<String, String> environment) {
        if (keys != null) {
            return Optional.of(Keyring.of("the keyring", keys));
        }
        return Optional.ofNullable(keyringFile)
                .map(file -> Keyring.read(file.isEmpty() ? Keyring.usualFile(environment) : folder.resolve(file)));
    }

    /** The options of a request. An empty string leaves one unset. */
    public static final class Builder {
        private final String reference;
        private final Map<String, ChartRequest> known = new HashMap<>();
        private String repository = "";
        private String version = "";
        private String repositoryConfig = "";
        private String registryConfig = "";
        private @Nullable Credentials credentials;
        private boolean passCredentials;
        private String caFile = "";
        private String certificateFile = "";
        private String keyFile = "";
        private boolean insecure;
        private boolean plainHttp;
        private @Nullable String keyringFile;
        private byte @Nullable [] keys;

        private Builder(String reference) {
            this.reference = reference.strip();
        }

        /** The URL of the repository in which the reference is a chart's name. */
        public Builder repository(String url) {
            repository = url.strip();
            return this;
        }

        /** A version or a range. Without one, the newest that is no pre-release. */
        public Builder version(String range) {
            version = range.strip();
            return this;
        }

        /** For the host of the reference or repository. */
        public Builder credentials(String username, String password) {
            credentials = username.isEmpty() && password.isEmpty() ? null : new Credentials(username, password);
            return this;
        }

        /** Also gives the credentials to the hosts that the repository's index and the chart's dependencies name. */
        public Builder passCredentials(boolean pass) {
            passCredentials = pass;
            return this;
        }

        /** PEM certificates to trust in place of Java's. */
        public Builder caFile(String file) {
            caFile = file;
            return this;
        }

        /** PEM files that identify the client. */
        public Builder clientCertificate(String certificateFile, String keyFile) {
            this.certificateFile = certificateFile;
            this.keyFile = keyFile;
            return this;
        }

        public Builder insecureSkipTlsVerify(boolean skip) {
            insecure = skip;
            return this;
        }

        /** Reaches OCI registries without TLS. */
        public Builder plainHttp(boolean plain) {
            plainHttp = plain;
            return this;
        }

        /** Lets dependencies use the repository and the access of another request, as if Helm knew them by this name. */
        public Builder knownRepository(String name, ChartRequest settings) {
            known.put(name, settings);
            return this;
        }

        /** In place of Helm's repositories.yaml. */
        public Builder repositoryConfig(String file) {
            repositoryConfig = file;
            return this;
        }

        /** In place of Helm's registry/config.json. */
        public Builder registryConfig(String file) {
            registryConfig = file;
            return this;
        }

        /** Demands that the chart, and each dependency that is downloaded, is signed by a key in this file, or else in GnuPG's. */
        public Builder verify(String keyringFile) {
            this.keyringFile = keyringFile;
            return this;
        }

        /** The same with the content of a keyring. */
        public Builder verify(byte[] keyring) {
            this.keys = keyring.clone();
            return this;
        }

        public ChartRequest build() {
            if (reference.isEmpty()) {
                throw new BerthException("no chart is named");
            }
            return new ChartRequest(this);
        }
    }
}
