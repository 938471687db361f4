package io.jenkins.plugins.berth.jenkins.part;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleasePage;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.ReleaseStatus;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.jenkins.argument.Choices;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The engine's results as the maps, lists and variables that steps hand to a build. */
@Restricted(NoExternalUse.class)
public final class Results {
    private static final Map<String, String> VARIABLES = Map.of(
            "BERTH_RELEASE", "name",
            "BERTH_NAMESPACE", "namespace",
            "BERTH_REVISION", "revision",
            "BERTH_STATUS", "status",
            "BERTH_ACTION", "action",
            "BERTH_CHART", "chart",
            "BERTH_CHART_VERSION", "chartVersion",
            "BERTH_APP_VERSION", "appVersion");

    private Results() {}

    public static Map<String, Object> of(Deployment deployment) {
        Revision revision = deployment.revision();
        Map<String, Object> result = revision == null ? of(deployment.release()) : of(revision);
        result.put("action", Choices.spelling(deployment.action()));
        result.put("dryRun", deployment.outcome() == Deployment.Outcome.DRY_RUN);
        result.put("changed", !deployment.diff().isEmpty());
        result.put("summary", deployment.diff().summary());
        result.put("objects", each(deployment.objects(), Results::of));
        result.put("notes", deployment.notes());
        return result;
    }

    /** Every variable is set, so that none keeps the value that an earlier step gave it. */
    public static Map<String, String> variables(Deployment deployment) {
        Map<String, Object> result = of(deployment);
        Map<String, String> variables = new LinkedHashMap<>(VARIABLES);
        variables.replaceAll((variable, key) -> result.getOrDefault(key, "").toString());
        return variables;
    }

    public static Map<String, Object> of(ReleasePlan plan) {
        Map<String, Object> result = of(plan.revision());
        result.put("action", Choices.spelling(plan.action()));
        result.put("changed", !plan.diff().isEmpty());
        result.put("summary", plan.diff().summary());
        result.put("diff", plan.diff().text());
        result.put("hooks", new ArrayList<>(plan.hooks()));
        result.put("token", plan.token());
        return result;
    }

    public static Map<String, Object> of(ReleaseStatus status) {
        Map<String, Object> result = of(status.revision());
        result.put(
                "ready",
                status.revision().status() == RevisionStatus.DEPLOYED
                        && status.objects().stream().allMatch(object -> object.state() == ObjectStatus.State.READY));
        result.put("objects", each(status.objects(), Results::of));
        result.put("notes", status.notes());
        return result;
    }

    public static List<Object> of(ReleasePage page) {
        return each(page.releases(), Results::of);
    }

    private static Map<String, Object> of(ReleaseId release) {
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("name", release.name());
        result.put("namespace", release.namespace());
        return result;
    }

    public static Map<String, Object> of(Revision revision) {
        Map<String, Object> result = of(revision.release());
        result.put("revision", revision.number());
        result.put("status", revision.status().toString());
        result.put("updated", revision.updated().toString());
        result.put("chart", revision.chartName());
        result.put("chartVersion", revision.chartVersion());
        result.put("appVersion", revision.appVersion());
        result.put("description", revision.description());
        result.put("user", revision.provenance().user());
        result.put("build", revision.provenance().build());
        result.put("commit", revision.provenance().commit());
        result.putAll(revision.contents().toMap());
        return result;
    }

    private static Map<String, Object> of(ObjectStatus status) {
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("apiVersion", status.object().apiVersion());
        result.put("kind", status.object().kind());
        result.put("namespace", status.object().namespace());
        result.put("name", status.object().name());
        result.put("state", Choices.spelling(status.state()));
        result.put("detail", status.detail());
        return result;
    }

    private static <T> List<Object> each(List<T> items, Function<T, Object> conversion) {
        return items.stream().map(conversion).collect(Collectors.toCollection(ArrayList::new));
    }
}
