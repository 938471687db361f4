package io.jenkins.plugins.berth.jenkins.argument;

import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A step that keeps what was typed wherever its fields cannot: comments, order, spelling, variables and mistakes. */
@Restricted(NoExternalUse.class)
public interface KeepsText {

    /** By the arguments' names. */
    Map<String, String> typedText();

    void keepText(Map<String, String> byArgument);
}
