package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import hudson.model.Result;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.ListRequest;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.history.live.Drift;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.history.DeploymentRecords;
import io.jenkins.plugins.berth.jenkins.part.OperationRecords;
import io.jenkins.plugins.berth.jenkins.part.ReleaseArguments;
import io.jenkins.plugins.berth.jenkins.part.ReleasePlace;
import io.jenkins.plugins.berth.jenkins.part.Reports;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Finds what has been changed in the cluster behind the back of one release, a namespace's or all. */
public final class CheckDriftStep extends ClusterStep {
    private static final long serialVersionUID = 1L;

    private static final Argument<String> NAME =
            Argument.text("name", "Release name").neverEmpty().checkedBy(ReleaseId::checkName);
    private static final Argument<Boolean> ALL_NAMESPACES = Argument.flag("allNamespaces", "All namespaces");

    private static final Argument<String> SELECTOR =
            Argument.text("selector", "Label selector").neverEmpty();

    @DataBoundSetter
    public @Nullable Object selector;

    @DataBoundSetter
    public @Nullable Object name;

    @DataBoundSetter
    public @Nullable Object allNamespaces;

    @DataBoundSetter
    public @Nullable Object environment;

    @DataBoundConstructor
    public CheckDriftStep() {}

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        DriftChecks.Found found = build.onAgent(checks(build));
        PrintStream log = build.listener().getLogger();
        DeploymentRecords records = OperationRecords.of(build);
        List<Object> releases = new ArrayList<>();
        int drifted = 0;
        for (Drift drift : found.checked()) {
            String page = records.add(drift);
            releases.add(resultOf(drift));
            log.println(drift.release() + ": " + drift.report().status().label().toLowerCase(Locale.ROOT));
            if (!drift.report().diff().isEmpty()) {
                drifted++;
                log.print(drift.report().diff().text());
                Reports.link(page, build.listener());
            }
        }
        found.problems().forEach(build::warn);
        log.println("Releases that differ from the cluster: " + drifted + " of " + releases.size());
        if (drifted > 0 || !found.problems().isEmpty()) {
            build.run().setResult(Result.UNSTABLE);
        }
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("drifted", drifted > 0);
        result.put("releases", releases);
        result.put("problems", new ArrayList<>(found.problems()));
        return new StepResult(result, Map.of("BERTH_DRIFTED", String.valueOf(drifted > 0)));
    }

    private static DriftChecks checks(Build build) throws IOException, InterruptedException {
        String name = build.get(NAME);
        boolean everywhere = build.get(ALL_NAMESPACES);
        if (everywhere && !name.isEmpty()) {
            throw new BerthException("give either " + build.arguments().nameOf(NAME) + " or "
                    + build.arguments().nameOf(ALL_NAMESPACES));
        }
        ReleasePlace place = ReleasePlace.of(build);
        String namespace = everywhere ? "" : place.namespace();
        ListRequest.Builder listing = everywhere ? ListRequest.inAllNamespaces() : ListRequest.inNamespace(namespace);
        // One that is being deployed is bound to differ.
        listing.selector(build.get(SELECTOR)).statuses(Set.of(RevisionStatus.DEPLOYED, RevisionStatus.FAILED));
        return new DriftChecks(
                place.connection(), name.isEmpty() ? null : new ReleaseId(namespace, name), listing.build());
    }

    private static Map<String, Object> resultOf(Drift drift) {
        ReleaseDiff diff = drift.report().diff();
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("name", drift.release().name());
        result.put("namespace", drift.release().namespace());
        result.put("drifted", !diff.isEmpty());
        result.put("summary", diff.summary());
        result.put("diff", diff.text());
        return result;
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "checkDrift";
        }

        @Override
        public String getDisplayName() {
            return "Check Helm releases for drift";
        }

        @Override
        public Form form() {
            return Form.of(NAME)
                    .then(ClusterArguments.FORM)
                    .then(ALL_NAMESPACES, SELECTOR, ReleaseArguments.ENVIRONMENT);
        }
    }
}
