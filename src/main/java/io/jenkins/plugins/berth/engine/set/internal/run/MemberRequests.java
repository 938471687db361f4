package io.jenkins.plugins.berth.engine.set.internal.run;

import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.RollbackRequest;
import io.jenkins.plugins.berth.engine.release.UninstallRequest;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Spec;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** What a member's keys in the Helmfile ask of {@link Releases}. */
final class MemberRequests {
    private final Member member;
    private final Spec keys;
    private final RunSettings settings;

    MemberRequests(Member member, RunSettings settings) {
        this.member = member;
        this.keys = member.release.options();
        this.settings = settings;
    }

    /** @param token the member's own plan token, or empty */
    DeployRequest.Builder deploy(String token) {
        return DeployRequest.builder(member.id)
                .values(member.source().values().values())
                .origins(member.source().values())
                .installIfMissing(true)
                .previousValues(
                        keys.flag("reuseValues", false)
                                ? DeployRequest.PreviousValues.REUSE
                                : DeployRequest.PreviousValues.RESET)
                .createNamespace(keys.flag("createNamespace", true))
                .takeOwnership(keys.flag("takeOwnership", false))
                .rollbackOnFailure(settings.rollbackOnFailure() || keys.flag("atomic", false))
                .skipSchemaValidation(keys.flag("skipSchemaValidation", false))
                .crds(keys.flag("skipCRDs", false) ? DeployRequest.Crds.SKIP : DeployRequest.Crds.CREATE_ON_INSTALL)
                .options(applying(member.mark)
                        .description(keys.text("description"))
                        .planToken(token)
                        .build());
    }

    RollbackRequest rollback() {
        return RollbackRequest.toRevision(
                member.id,
                member.mark.deployed(),
                applying(member.mark.ofUndoing()).build());
    }

    UninstallRequest.Builder uninstall(RunMark mark) {
        OperationOptions.Builder options = common().operationId(mark.toString());
        if (keys.flag("deleteWait", false)) {
            options.waitFor(OperationOptions.Wait.READY);
            seconds("deleteTimeout").ifPresent(options::timeout);
        }
        UninstallRequest.Builder request =
                UninstallRequest.builder(member.id).options(options.build()).ignoreNotFound(true);
        String cascade = keys.text("cascade");
        return cascade.isEmpty()
                ? request
                : request.cascade(UninstallRequest.Cascade.valueOf(cascade.toUpperCase(Locale.ROOT)));
    }

    private OperationOptions.Builder applying(RunMark mark) {
        OperationOptions.Builder options = common().operationId(mark.toString());
        if (settings.rollbackOnFailure() || keys.flag("wait", false) || keys.flag("atomic", false)) {
            options.waitFor(
                    keys.flag("waitForJobs", false)
                            ? OperationOptions.Wait.READY_AND_JOBS
                            : OperationOptions.Wait.READY);
        }
        if (keys.flag("forceConflicts", false)) {
            options.forceConflicts(true);
        }
        // The revision to go back to has to outlast the trimming of the history.
        int needed = settings.rollbackOnFailure() ? mark.latest() - mark.deployed() + 2 : 0;
        keys.number("historyMax").ifPresent(max -> options.historyMax(max == 0 ? 0 : Math.max(max, needed)));
        return options.cleanupOnFailure(keys.flag("cleanupOnFail", false));
    }

    private OperationOptions.Builder common() {
        OperationOptions.Builder options =
                settings.options().toBuilder().planToken("").dryRun(OperationOptions.DryRun.NONE);
        seconds("timeout").ifPresent(options::timeout);
        member.secrets.forEach(options::mask);
        return options;
    }

    private Optional<Duration> seconds(String key) {
        return keys.number(key).filter(number -> number > 0).map(Duration::ofSeconds);
    }
}
