package io.jenkins.plugins.berth.engine.release;

import java.util.Locale;

/** Helm's names for the moments at which hooks run. */
final class HookEvents {
    static final String TEST = "test";

    private HookEvents() {}

    static String before(Deployment.Action action) {
        return "pre-" + word(action);
    }

    static String after(Deployment.Action action) {
        return "post-" + word(action);
    }

    private static String word(Deployment.Action action) {
        return action == Deployment.Action.UNINSTALL ? "delete" : action.name().toLowerCase(Locale.ROOT);
    }
}
