package io.jenkins.plugins.berth.jenkins.set;

import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.set.SetRequest;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.cluster.HelmVariables;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.part.DeployArguments;
import io.jenkins.plugins.berth.jenkins.part.OperationArguments;
import io.jenkins.plugins.berth.jenkins.part.SopsArguments;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The arguments of the steps for sets. */
final class SetArguments {
    static final Argument<String> FILE = Argument.text("file", "Helmfile").neverEmpty();
    static final Argument<String> ENVIRONMENT =
            Argument.text("environment", "Environment").neverEmpty();
    static final Argument<List<String>> SELECTORS = Argument.list("selectors", "Selectors");
    static final Argument<SetRequest.IncludedNeeds> NEEDS =
            Argument.choice("includeNeeds", "Include the needs of selected releases", SetRequest.IncludedNeeds.class);
    static final Argument<Map<String, Object>> STATE_VALUES = Argument.values("stateValues", "State values");
    static final Argument<List<String>> STATE_FILES = Argument.list("stateValuesFiles", "State values files");
    static final Argument<Boolean> SEQUENTIAL =
            Argument.flag("sequentialHelmfiles", "Deploy a directory's files in order");
    static final Argument<Integer> CONCURRENCY = Argument.number("concurrency", "Releases at once", 0, 64);

    static final Form FORM = Form.of(FILE, ENVIRONMENT, SELECTORS, SopsArguments.KEY)
            .then(ClusterArguments.FORM)
            .then(DeployArguments.ROLLBACK, OperationArguments.WAIT)
            .fold(OperationArguments.MORE, STATE_VALUES, STATE_FILES, NEEDS, SEQUENTIAL, CONCURRENCY)
            .fold(
                    OperationArguments.MORE,
                    OperationArguments.TIMEOUT,
                    OperationArguments.STABLE_FOR,
                    OperationArguments.GRACE_PERIOD,
                    OperationArguments.LOCK_TIMEOUT,
                    OperationArguments.TAKE_OVER_AFTER);

    private SetArguments() {}

    static SetOrder order(Build build) throws IOException {
        HelmVariables variables = new HelmVariables(build);
        SetRequest.Builder request = SetRequest.builder()
                .file(build.get(FILE))
                .environment(build.get(ENVIRONMENT))
                .namespace(build.get(ClusterArguments.NAMESPACE))
                .defaultNamespace(variables
                        .honoured()
                        .getOrDefault(HelmVariables.NAMESPACE, ClusterArguments.namedNamespace(build)))
                .kubeContext(build.get(ClusterArguments.CONTEXT))
                .stateValues(
                        UserValues.builder().literal(build.get(STATE_VALUES)).build())
                .sequentialHelmfiles(build.get(SEQUENTIAL))
                .rollbackOnFailure(build.get(DeployArguments.ROLLBACK))
                .planToken(build.get(DeployArguments.PLAN))
                .operationId(build.operationId())
                .options(OperationArguments.options(build).build());
        build.get(SELECTORS).forEach(request::selector);
        build.get(STATE_FILES).forEach(request::stateValuesFile);
        build.find(NEEDS).ifPresent(request::includedNeeds);
        build.find(CONCURRENCY).ifPresent(request::concurrency);
        return new SetOrder(
                request.build(),
                ClusterArguments.choice(build).connectionFor(build, variables),
                SopsArguments.keys(build));
    }
}
