package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ConnectionSettings;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ResolvedContext;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a cluster and as whom. Making one reads no file and runs no program, so it can be made on one machine
 * and used on another. It has exactly one source of identity: if that is unusable, connecting fails.
 */
public final class Connection implements Serializable {
    private static final long serialVersionUID = 1L;

    private final ConnectionSettings settings;

    private final transient @Nullable ProgramRunner programs;

    private Connection(ConnectionSettings settings, @Nullable ProgramRunner programs) {
        this.settings = settings;
        this.programs = programs;
    }

    private Connection(Builder builder) {
        settings = new ConnectionSettings(
                builder.source,
                builder.kubeconfig,
                builder.environment,
                builder.context,
                builder.server,
                builder.token,
                builder.certificateAuthority,
                builder.certificateAuthorityFile,
                builder.tlsServerName,
                builder.impersonatedUser,
                builder.impersonatedGroups,
                builder.insecure,
                builder.restricted,
                builder.patience,
                builder.directory);
        programs = null;
    }

    /** What kubectl would use: the files in KUBECONFIG, or ~/.kube/config, or else the pod's service account. */
    public static Builder ambient(Map<String, String> environment) {
        return new Builder(ConnectionSettings.Source.AMBIENT, "").environment(environment);
    }

    /** A kubeconfig that is never written to disk. */
    public static Builder kubeconfigText(String text) {
        return new Builder(ConnectionSettings.Source.KUBECONFIG_TEXT, text);
    }

    public static Builder kubeconfigFile(Path file) {
        return new Builder(ConnectionSettings.Source.KUBECONFIG_FILE, file.toString());
    }

    /** A server with no kubeconfig; add a token and a certificate authority. */
    public static Builder server(String url) {
        return new Builder(ConnectionSettings.Source.SERVER, "").server(url);
    }

    /** The namespace of the context or service account, or {@code default}. Needs no cluster and runs no program. */
    public String defaultNamespace() {
        return ResolvedContext.namespaceOf(settings);
    }

    @Override
    public String toString() {
        return settings.toString();
    }

    /** Reads the kubeconfig, but needs no cluster and runs no program. */
    public Destination destination() {
        ResolvedContext resolved = ResolvedContext.of(settings);
        return new Destination(resolved.server().toString(), ResolvedContext.nameOf(settings), resolved.namespace());
    }

    /**
     * The same, with a runner for the kubeconfig's login program. The runner does not travel with a serialized
     * connection. Without one, the program runs in this process's place and its standard error is not shown.
     */
    public Connection withPrograms(ProgramRunner runner) {
        return new Connection(settings, runner);
    }

    /** The same kubeconfig, with another of its contexts. */
    public Connection inContext(String name) {
        if (settings.source() == ConnectionSettings.Source.SERVER) {
            throw new BerthException(
                    "the context " + name + " needs a kubeconfig, but the cluster is given by its address");
        }
        return new Connection(settings.inContext(name), programs);
    }

    ProgramRunner programs() {
        return programs != null
                ? programs
                : ProgramRunner.local(settings.environment(), settings.workingDirectory(), line -> {});
    }

    ConnectionSettings settings() {
        return settings;
    }

    /** Overrides what the source says. Except for the token, an empty text overrides nothing. */
    public static final class Builder {
        private final ConnectionSettings.Source source;
        private final String kubeconfig;
        private Map<String, String> environment = Map.of();
        private String context = "";
        private String server = "";
        private @Nullable String token;
        private String certificateAuthority = "";
        private String certificateAuthorityFile = "";
        private String tlsServerName = "";
        private String impersonatedUser = "";
        private List<String> impersonatedGroups = List.of();
        private boolean insecure;
        private boolean restricted;
        private Duration patience = Duration.ofSeconds(30);
        private String directory = "";

        private Builder(ConnectionSettings.Source source, String kubeconfig) {
            this.source = source;
            this.kubeconfig = kubeconfig;
        }

        /** The variables that credential programs get, and that name a proxy. */
        public Builder environment(Map<String, String> variables) {
            environment = Map.copyOf(variables);
            return this;
        }

        /** Where relative paths start, such as those in {@code KUBECONFIG}; by default, this process's directory. */
        public Builder workingDirectory(String path) {
            directory = path;
            return this;
        }

        public Builder context(String name) {
            context = name;
            return this;
        }

        public Builder server(String url) {
            server = url;
            return this;
        }

        /** Replaces all the credentials of the kubeconfig's user. */
        public Builder token(String bearerToken) {
            token = bearerToken;
            return this;
        }

        public Builder certificateAuthority(String pem) {
            certificateAuthority = pem;
            return this;
        }

        public Builder certificateAuthorityFile(String path) {
            certificateAuthorityFile = path;
            return this;
        }

        /** The name that the server's certificate must have, if not the host in its address. */
        public Builder tlsServerName(String name) {
            tlsServerName = name;
            return this;
        }

        public Builder skipTlsVerification() {
            insecure = true;
            return this;
        }

        public Builder impersonate(String user, List<String> groups) {
            impersonatedUser = user;
            impersonatedGroups = List.copyOf(groups);
            return this;
        }

        /** For untrusted kubeconfigs: connecting fails rather than read a file, run a program or use a provider. */
        public Builder restricted() {
            restricted = true;
            return this;
        }

        /** How long a request is retried once the server has been reached; 30 seconds by default. */
        public Builder retryFor(Duration time) {
            patience = time;
            return this;
        }

        /** Applies Helm's {@code HELM_KUBE...} variables. An empty one counts as unset. */
        public Builder helmVariables(Map<String, String> variables) {
            BiConsumer<String, Consumer<String>> apply = (name, setter) -> Optional.ofNullable(variables.get(name))
                    .filter(value -> !value.isEmpty())
                    .ifPresent(setter);
            apply.accept("HELM_KUBECONTEXT", this::context);
            apply.accept("HELM_KUBEAPISERVER", this::server);
            apply.accept("HELM_KUBETOKEN", this::token);
            apply.accept("HELM_KUBECAFILE", this::certificateAuthorityFile);
            apply.accept("HELM_KUBETLS_SERVER_NAME", this::tlsServerName);
            apply.accept("HELM_KUBEASUSER", user -> impersonatedUser = user);
            apply.accept(
                    "HELM_KUBEASGROUPS",
                    groups -> impersonatedGroups = Stream.of(groups.split(","))
                            .filter(group -> !group.isEmpty())
                            .toList());
            apply.accept("HELM_KUBEINSECURE_SKIP_TLS_VERIFY", word -> insecure = word.matches("(?i)1|t|true"));
            return this;
        }

        public Connection build() {
            return new Connection(this);
        }
    }
}
