package io.jenkins.plugins.berth.cli;

import java.util.Objects;

/** The version of this build, from its jar's manifest. */
public final class BerthVersion {
    private BerthVersion() {}

    public static String current() {
        return Objects.requireNonNullElse(BerthVersion.class.getPackage().getImplementationVersion(), "unpackaged");
    }
}
