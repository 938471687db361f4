package io.jenkins.plugins.berth.cli;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Helm's flags and variables for choosing a cluster and a namespace. A flag wins over its variable. */
public final class ClusterOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "The namespace (HELM_NAMESPACE); by default the context's.")
    private String namespace = "";

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "The kubeconfig, instead of KUBECONFIG or ~/.kube/config.")
    private String kubeconfig = "";

    @Option(names = "--kube-context", paramLabel = "NAME", description = "The kubeconfig's context (HELM_KUBECONTEXT).")
    private String context = "";

    @Option(names = "--kube-apiserver", paramLabel = "URL", description = "The API server (HELM_KUBEAPISERVER).")
    private String server = "";

    @Option(names = "--kube-token", paramLabel = "TOKEN", description = "A bearer token (HELM_KUBETOKEN).")
    private String token = "";

    @Option(
            names = "--kube-ca-file",
            paramLabel = "FILE",
            description = "The server's certificate authority (HELM_KUBECAFILE).")
    private String authorityFile = "";

    @Option(
            names = "--kube-tls-server-name",
            paramLabel = "NAME",
            description = "The name in the server's certificate (HELM_KUBETLS_SERVER_NAME).")
    private String tlsServerName = "";

    @Option(
            names = "--kube-insecure-skip-tls-verify",
            description = "Do not check the server's certificate (HELM_KUBEINSECURE_SKIP_TLS_VERIFY).")
    private @Nullable Boolean insecure;

    @Option(names = "--kube-as-user", paramLabel = "NAME", description = "A user to impersonate (HELM_KUBEASUSER).")
    private String user = "";

    @Option(
            names = "--kube-as-group",
            paramLabel = "NAME",
            description = "A group to impersonate; may be repeated (HELM_KUBEASGROUPS).")
    private List<String> groups = new ArrayList<>();

    /** Accepted so that scripts written for Helm run. Berth leaves rate limits to the server, and prints no colour. */
    @Option(
            names = {"--burst-limit", "--qps", "--color", "--colour"},
            hidden = true)
    @SuppressWarnings("unused")
    private String ignored = "";

    @Option(names = "--debug", hidden = true)
    private boolean debug;

    /** Reads the kubeconfig at most, and loads no client. */
    public String namespace(Map<String, String> environment) {
        try {
            return chosenNamespace(environment)
                    .orElseGet(() -> connection(environment).defaultNamespace());
        } catch (BerthException e) {
            // As in Helm, a broken kubeconfig does not stop rendering. Connecting reports it.
            return "default";
        }
    }

    /** The namespace that a flag or variable names, if one does. */
    public Optional<String> chosenNamespace(Map<String, String> environment) {
        return Optional.of(either(namespace, environment, "HELM_NAMESPACE")).filter(name -> !name.isEmpty());
    }

    /** The context that the flag names, or nothing. */
    public String context() {
        return context;
    }

    public boolean isDebug(Map<String, String> environment) {
        return debug || isSet(environment, "HELM_DEBUG");
    }

    public Connection connection(Map<String, String> environment) {
        Connection.Builder builder = kubeconfig.isEmpty()
                ? Connection.ambient(environment)
                : Connection.kubeconfigFile(Path.of(kubeconfig)).environment(environment);
        builder.helmVariables(withFlags(environment));
        if (!groups.isEmpty()) {
            builder.impersonate(either(user, environment, "HELM_KUBEASUSER"), groups);
        }
        return builder.build().withPrograms(ProgramRunner.local(environment, Path.of(""), line -> command.commandLine()
                .getErr()
                .println(line)));
    }

    /** To another context or kubeconfig, with nothing of these flags but the kubeconfig, unless one is given. */
    public Connection connectionTo(String otherKubeconfig, String otherContext, Map<String, String> environment) {
        ClusterOptions other = new ClusterOptions();
        other.command = command;
        other.kubeconfig = otherKubeconfig.isEmpty() ? kubeconfig : otherKubeconfig;
        other.context = otherContext;
        Map<String, String> variables = new HashMap<>(environment);
        variables.keySet().removeIf(variable -> variable.startsWith("HELM_KUBE") || variable.equals("HELM_NAMESPACE"));
        return other.connection(variables);
    }

    /** The caller closes it. */
    public Cluster connect(Map<String, String> environment) {
        return Cluster.connect(connection(environment));
    }

    private Map<String, String> withFlags(Map<String, String> environment) {
        Map<String, String> flags = Map.of(
                "HELM_KUBECONTEXT",
                context,
                "HELM_KUBEAPISERVER",
                server,
                "HELM_KUBETOKEN",
                token,
                "HELM_KUBEASUSER",
                user,
                "HELM_KUBECAFILE",
                authorityFile,
                "HELM_KUBETLS_SERVER_NAME",
                tlsServerName,
                "HELM_KUBEINSECURE_SKIP_TLS_VERIFY",
                Objects.toString(insecure, ""));
        Map<String, String> variables = new HashMap<>(environment);
        flags.forEach((name, flag) -> variables.put(name, either(flag, environment, name)));
        return variables;
    }

    private static String either(String flag, Map<String, String> environment, String variable) {
        return flag.isEmpty() ? environment.getOrDefault(variable, "") : flag;
    }

    private static boolean isSet(Map<String, String> environment, String variable) {
        return List.of("1", "t", "true")
                .contains(environment.getOrDefault(variable, "").toLowerCase(Locale.ROOT));
    }
}
