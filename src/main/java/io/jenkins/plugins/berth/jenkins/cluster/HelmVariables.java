package io.jenkins.plugins.berth.jenkins.cluster;

import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Those of Helm's variables that have a say in where a step finds its releases. An argument wins over a variable. No
 * variable redirects a named cluster, or changes where or how Jenkins' credentials are sent.
 */
@Restricted(NoExternalUse.class)
public final class HelmVariables {
    public static final String NAMESPACE = "HELM_NAMESPACE";
    public static final String CONTEXT = "HELM_KUBECONTEXT";
    public static final String SERVER = "HELM_KUBEAPISERVER";

    private static final String TOKEN = "HELM_KUBETOKEN";
    private static final List<String> ROUTE =
            List.of(SERVER, "HELM_KUBECAFILE", "HELM_KUBETLS_SERVER_NAME", "HELM_KUBEINSECURE_SKIP_TLS_VERIFY");
    private static final List<String> IDENTITY = List.of(TOKEN, "HELM_KUBEASUSER", "HELM_KUBEASGROUPS");

    private final Map<String, String> honoured = new TreeMap<>();
    private final Map<String, String> ignored = new TreeMap<>();
    private final Map<String, String> environment;

    public HelmVariables(Build build) {
        environment = build.engineVariables();
        Optional<String> named = given(build, ClusterArguments.KUBE_CLUSTER);
        Optional<String> credentials = named.or(() -> given(build, ClusterArguments.CREDENTIALS));
        Optional<String> context = given(build, ClusterArguments.CONTEXT);
        // A context sends its own user's credentials to its own server, so it may choose within a stored kubeconfig.
        sort(List.of(CONTEXT), named.or(() -> context).or(() -> given(build, ClusterArguments.SERVER)));
        sort(IDENTITY, credentials);
        sort(ROUTE, credentials.or(() -> boundKubeconfig(build)));
        if (honoured.containsKey(SERVER)) {
            // The others describe that server, and would be wrong for the context's.
            sort(IDENTITY, context);
            sort(ROUTE, context);
        }
        sort(
                List.of(NAMESPACE),
                given(build, ClusterArguments.NAMESPACE)
                        .or(() -> named.filter(
                                name -> !ClusterArguments.namedNamespace(build).isEmpty())));
    }

    public Map<String, String> honoured() {
        return Map.copyOf(honoured);
    }

    /** The variables that are set but have no say, each with the reason. */
    public Map<String, String> ignored() {
        return new TreeMap<>(ignored);
    }

    private void sort(List<String> names, Optional<String> objection) {
        for (String name : names) {
            String value = environment.getOrDefault(name, "");
            if (value.isEmpty()) {
                continue;
            }
            if (objection.isPresent()) {
                honoured.remove(name);
                ignored.put(name, objection.get());
            } else {
                honoured.put(name, value);
            }
        }
    }

    /** A kubeconfig from {@code withCredentials} is Jenkins' too, unless a token replaces its user. */
    private Optional<String> boundKubeconfig(Build build) {
        boolean bound = build.boundSecrets().contains(environment.getOrDefault("KUBECONFIG", ""))
                && !honoured.containsKey(TOKEN);
        return bound ? Optional.of("KUBECONFIG holds Jenkins' credentials") : Optional.empty();
    }

    private static Optional<String> given(Build build, Argument<String> argument) {
        return build.get(argument).isEmpty()
                ? Optional.empty()
                : Optional.of(build.arguments().nameOf(argument) + " is given");
    }
}
