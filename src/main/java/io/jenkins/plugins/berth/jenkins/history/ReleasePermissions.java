package io.jenkins.plugins.berth.jenkins.history;

import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.model.Item;
import hudson.model.Job;
import hudson.security.Permission;
import hudson.security.PermissionGroup;
import hudson.security.PermissionScope;
import java.util.Objects;
import jenkins.model.Jenkins;
import org.jvnet.localizer.Localizable;
import org.jvnet.localizer.ResourceBundleHolder;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Who may have the controller use a job's credentials. Seeing what builds recorded needs only Job/Read. */
@Restricted(NoExternalUse.class)
public final class ReleasePermissions {
    public static final PermissionGroup GROUP = new PermissionGroup(ReleasePermissions.class, text("group"));

    /** Whoever can configure the job can use its credentials anyway. */
    public static final Permission INSPECT =
            new Permission(GROUP, "Inspect", text("inspect"), Item.CONFIGURE, PermissionScope.ITEM);

    public static final Permission ROLLBACK =
            new Permission(GROUP, "Rollback", text("rollback"), Jenkins.ADMINISTER, PermissionScope.ITEM);

    private ReleasePermissions() {}

    /** Authorisation strategies drop the grants of a permission that is not yet known when they load. */
    @Initializer(after = InitMilestone.PLUGINS_STARTED, before = InitMilestone.EXTENSIONS_AUGMENTED)
    public static void register() {
        Objects.requireNonNull(GROUP);
    }

    static boolean mayInspect(Job<?, ?> job) {
        return job.hasAnyPermission(INSPECT, ROLLBACK);
    }

    static void checkInspect(Job<?, ?> job) {
        job.checkAnyPermission(INSPECT, ROLLBACK);
    }

    private static Localizable text(String key) {
        return new Localizable(ResourceBundleHolder.get(ReleasePermissions.class), key);
    }
}
