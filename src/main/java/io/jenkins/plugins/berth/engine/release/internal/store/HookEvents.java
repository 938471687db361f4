package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.release.Deployment;
import java.util.Locale;

/** Helm's names for the moments at which hooks run. */
public final class HookEvents {
    public static final String TEST = "test";

    private HookEvents() {}

    public static String before(Deployment.Action action) {
        return "pre-" + word(action);
    }

    public static String after(Deployment.Action action) {
        return "post-" + word(action);
    }

    private static String word(Deployment.Action action) {
        return action == Deployment.Action.UNINSTALL ? "delete" : action.name().toLowerCase(Locale.ROOT);
    }
}
