package io.jenkins.plugins.berth.cli.repository;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.cli.chart.HelmFileOptions;
import io.jenkins.plugins.berth.engine.chart.repository.HelmPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code berth env}. */
@Command(
        description = "Print Helm's variables, as Berth understands them.",
        customSynopsis = "berth env [NAME] [flags]")
final class EnvCommand extends BerthCommand {
    private static final Map<String, String> DEFAULTS = Map.of(
            "HELM_BIN",
            "berth",
            "HELM_BURST_LIMIT",
            "100",
            "HELM_MAX_HISTORY",
            "10",
            "HELM_QPS",
            "0.00",
            "HELM_KUBEINSECURE_SKIP_TLS_VERIFY",
            "false");

    @Parameters(arity = "0..1", paramLabel = "NAME", description = "Print only this variable's value.")
    private String name = "";

    @Mixin
    private HelmFileOptions files;

    @Mixin
    private ClusterOptions clusterOptions;

    @Override
    protected int run() {
        Map<String, String> environment = files.over(environment());
        Map<String, String> variables = new TreeMap<>();
        for (String setting :
                List.of("APISERVER", "ASGROUPS", "ASUSER", "CAFILE", "CONTEXT", "TLS_SERVER_NAME", "TOKEN")) {
            variables.put("HELM_KUBE" + setting, environment.getOrDefault("HELM_KUBE" + setting, ""));
        }
        variables.put("HELM_NAMESPACE", clusterOptions.namespace(environment));
        variables.put("HELM_DEBUG", Boolean.toString(clusterOptions.isDebug(environment)));
        DEFAULTS.forEach((variable, usual) -> variables.put(variable, environment.getOrDefault(variable, usual)));
        for (HelmPath path : HelmPath.values()) {
            variables.put(path.name(), path.in(environment).map(Path::toString).orElse(""));
        }
        if (name.isEmpty()) {
            // Whoever lists everything, into a build's log say, has not asked for the token.
            variables.computeIfPresent("HELM_KUBETOKEN", (variable, token) -> token.isEmpty() ? "" : "(hidden)");
            variables.forEach((variable, value) -> out().println(variable + "=\"" + value + "\""));
        } else {
            out().println(variables.getOrDefault(name, ""));
        }
        return 0;
    }
}
