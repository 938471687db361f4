package io.jenkins.plugins.berth.jenkins.part;

import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The part of a step that names one release. */
@Restricted(NoExternalUse.class)
public final class ReleaseArguments {

    public static final Argument<String> NAME =
            Argument.text("name", "Release name").required().checkedBy(ReleaseId::checkName);
    public static final Argument<Integer> REVISION = Argument.number("revision", "Revision", 0);

    /** The column of the board. It is recorded for every step that has an argument of this name. */
    public static final Argument<String> ENVIRONMENT = Argument.text("environment", "Environment");

    private ReleaseArguments() {}

    public static ReleaseId release(Build build, ReleasePlace place) throws IOException, InterruptedException {
        return place.release(build.get(NAME));
    }
}
