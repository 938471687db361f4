package io.jenkins.plugins.berth.jenkins.part;

import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The part of a step that holds the options of an install or upgrade, whatever it deploys. */
@Restricted(NoExternalUse.class)
public final class DeployArguments {

    public static final Argument<Boolean> CREATE_NAMESPACE = Argument.flag("createNamespace", "Create the namespace");
    public static final Argument<Boolean> ROLLBACK = Argument.flag("rollbackOnFailure", "Roll back on failure");
    /** In no form of this part, since a plan runs no tests. */
    public static final Argument<Boolean> TEST = Argument.flag("test", "Run the chart's tests");

    public static final Argument<DeployRequest.PreviousValues> PREVIOUS_VALUES =
            Argument.choice("previousValues", "Values of the previous revision", DeployRequest.PreviousValues.class);
    public static final Argument<Boolean> SKIP_SCHEMA =
            Argument.flag("skipSchemaValidation", "Skip the chart's schema");
    public static final Argument<DeployRequest.Crds> CRDS =
            Argument.choice("crds", "Custom resource definitions", DeployRequest.Crds.class);
    public static final Argument<Boolean> TAKE_OWNERSHIP = Argument.flag("takeOwnership", "Adopt existing objects");
    public static final Argument<Boolean> SUBCHART_NOTES = Argument.flag("subchartNotes", "Show subcharts' notes");
    public static final Argument<Map<String, String>> LABELS =
            Argument.pairs("labels", "Labels of the release", "key=value");

    /** The whole result of a plan, or its token. A plan that got lost must not skip the check. */
    public static final Argument<String> PLAN = Argument.text("plan", "Approved plan")
            .neverEmpty()
            .onlyInPipelines()
            .accepting(plan -> plan instanceof Map<?, ?> result ? Objects.toString(result.get("token"), "") : plan);

    /** With the {@link OperationArguments}, but without the plan. */
    public static final Form FORM = Form.of(CREATE_NAMESPACE, ROLLBACK)
            .then(OperationArguments.FORM)
            .fold(OperationArguments.MORE, CRDS, TAKE_OWNERSHIP, SUBCHART_NOTES, LABELS);

    /** The {@link ValuesArguments}, with the options that concern values. */
    public static final Form VALUES_FORM =
            ValuesArguments.FORM.fold(ValuesArguments.MORE, PREVIOUS_VALUES, SKIP_SCHEMA);

    private DeployArguments() {}

    /** With the secret values. The other values are read on the agent. */
    public static DeployRequest.Builder request(Build build, ReleaseId release, OperationOptions.Builder options)
            throws IOException {
        DeployRequest.Builder request = DeployRequest.builder(release)
                .options(
                        options.test(build.get(TEST)).planToken(build.get(PLAN)).build())
                .installIfMissing(true)
                .labels(build.get(LABELS))
                .createNamespace(build.get(CREATE_NAMESPACE))
                .rollbackOnFailure(build.get(ROLLBACK))
                .takeOwnership(build.get(TAKE_OWNERSHIP))
                .skipSchemaValidation(build.get(SKIP_SCHEMA))
                .subchartNotes(build.get(SUBCHART_NOTES));
        build.find(PREVIOUS_VALUES).ifPresent(request::previousValues);
        build.find(CRDS).ifPresent(request::crds);
        ValuesArguments.secrets(build).forEach(request::secretValue);
        return request;
    }
}
