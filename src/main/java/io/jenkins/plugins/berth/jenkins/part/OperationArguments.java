package io.jenkins.plugins.berth.jenkins.part;

import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.StorageVariables;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.time.Duration;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The part of a step that holds the options of any change to a release. */
@Restricted(NoExternalUse.class)
public final class OperationArguments {

    public static final Argument<Boolean> WAIT = Argument.flag("wait", "Wait for the objects");
    public static final Argument<Duration> TIMEOUT = Argument.duration("timeout", "Timeout")
            .checkedBy(time -> OperationOptions.builder().timeout(time));
    public static final Argument<Boolean> WAIT_FOR_JOBS = Argument.flag("waitForJobs", "Wait for Jobs to complete");
    public static final Argument<Boolean> FORCE_CONFLICTS =
            Argument.flag("forceConflicts", "Take fields over from other managers");
    public static final Argument<OperationOptions.ServerSide> SERVER_SIDE = Argument.choice(
                    "serverSide", "Apply on the server", OperationOptions.ServerSide.class)
            .accepting(choice -> choice instanceof Boolean ? choice.toString() : choice);
    public static final Argument<Boolean> FORCE_REPLACE = Argument.flag("forceReplace", "Replace objects whole");
    public static final Argument<Boolean> CLEANUP = Argument.flag("cleanupOnFailure", "Delete new objects on failure");
    public static final Argument<Integer> HISTORY_MAX = Argument.number("historyMax", "Revisions to keep", 0);
    public static final Argument<Boolean> DRY_RUN = Argument.flag("dryRun", "Dry run");
    public static final Argument<Boolean> NO_HOOKS = Argument.flag("noHooks", "Skip hooks");
    public static final Argument<String> DESCRIPTION = Argument.text("description", "Description of the revision");
    public static final Argument<Duration> GRACE_PERIOD = Argument.duration(
                    "gracePeriod", "Give up on a failing pod after")
            .checkedBy(time -> OperationOptions.builder().gracePeriod(time));
    public static final Argument<Duration> STABLE_FOR = Argument.duration("stableFor", "Require no restart for")
            .checkedBy(time -> OperationOptions.builder().stableFor(time));
    public static final Argument<Duration> LOCK_TIMEOUT = Argument.duration(
                    "lockTimeout", "Time to queue for the release")
            .checkedBy(time -> OperationOptions.builder().lockTimeout(time));
    public static final Argument<Duration> TAKE_OVER_AFTER = Argument.duration(
                    "takeOverAfter", "Take over a pending revision after")
            .checkedBy(time -> OperationOptions.builder().takeOverAfter(time));

    /** The title of the folded fields, for a step that adds to them. */
    public static final String MORE = "More options";

    public static final Form FORM = Form.of(WAIT, TIMEOUT)
            .fold(MORE, WAIT_FOR_JOBS, STABLE_FOR, FORCE_CONFLICTS, SERVER_SIDE, FORCE_REPLACE, CLEANUP, HISTORY_MAX)
            .fold(MORE, DRY_RUN, NO_HOOKS, DESCRIPTION, GRACE_PERIOD, LOCK_TIMEOUT, TAKE_OVER_AFTER);

    private OperationArguments() {}

    public static OperationOptions.Builder options(Build build) {
        OperationOptions.Builder options = OperationOptions.builder()
                .operationId(build.operationId())
                .provenance(Operations.provenance(build))
                .description(build.get(DESCRIPTION))
                .hooks(!build.get(NO_HOOKS))
                .forceConflicts(build.get(FORCE_CONFLICTS))
                .forceReplace(build.get(FORCE_REPLACE))
                .cleanupOnFailure(build.get(CLEANUP));
        build.boundSecrets().forEach(options::mask);
        build.find(SERVER_SIDE).ifPresent(options::serverSide);
        build.find(TIMEOUT).ifPresent(options::timeout);
        build.find(LOCK_TIMEOUT).ifPresent(options::lockTimeout);
        build.find(TAKE_OVER_AFTER).ifPresent(options::takeOverAfter);
        build.find(STABLE_FOR).ifPresent(options::stableFor);
        build.find(GRACE_PERIOD).ifPresent(options::gracePeriod);
        build.find(HISTORY_MAX)
                .or(() -> StorageVariables.historyMax(build.engineVariables()))
                .ifPresent(options::historyMax);
        if (build.get(WAIT_FOR_JOBS)) {
            options.waitFor(OperationOptions.Wait.READY_AND_JOBS);
        } else if (build.get(WAIT)) {
            options.waitFor(OperationOptions.Wait.READY);
        }
        if (build.get(DRY_RUN)) {
            options.dryRun(OperationOptions.DryRun.SERVER);
        }
        return options;
    }
}
