package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import java.util.regex.Pattern;

/** Tells a lack of permission from the other refusals that come with status 403, such as a quota's. */
public final class Denials {
    private static final Pattern BY_AUTHORIZER = Pattern.compile("cannot \\w+ resource");

    private Denials() {}

    public static boolean isByRole(ApiException refusal) {
        return refusal.isForbidden()
                && BY_AUTHORIZER.matcher(refusal.getMessage()).find();
    }
}
