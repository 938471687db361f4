package io.jenkins.plugins.berth.jenkins.chart;

import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.part.DeployArguments;
import io.jenkins.plugins.berth.jenkins.part.ValuesArguments;

/** What linting and rendering both take: values, and what stands in for a cluster. */
final class RenderArguments {
    static final String MORE = "More options";

    private static final Argument<String> NAMESPACE =
            Argument.text("namespace", "Namespace").byDefault("default");
    private static final Argument<String> KUBE_VERSION =
            Argument.text("kubeVersion", "Kubernetes version").checkedBy(Capabilities.DEFAULT::withKubeVersion);

    /** There are no secret values, since what is rendered is written to the workspace or returned. */
    static final Form FORM = Form.of(ValuesArguments.FILES, ValuesArguments.VALUES)
            .fold(
                    ValuesArguments.MORE,
                    ValuesArguments.SET,
                    ValuesArguments.SET_STRING,
                    ValuesArguments.SET_JSON,
                    ValuesArguments.SET_FILE)
            .fold(MORE, NAMESPACE, KUBE_VERSION, DeployArguments.SKIP_SCHEMA);

    private RenderArguments() {}

    static RenderInput read(Build build) {
        return new RenderInput(
                ValuesArguments.values(build).build(),
                build.get(NAMESPACE),
                build.get(KUBE_VERSION),
                build.get(DeployArguments.SKIP_SCHEMA));
    }
}
