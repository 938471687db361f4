package io.jenkins.plugins.berth.jenkins.execution;

import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * What a step hands to the rest of the build.
 *
 * @param value what the Pipeline step returns: plain maps and lists, which need no script approval
 * @param variables what the freestyle step exports to later steps
 */
@Restricted(NoExternalUse.class)
public record StepResult(Object value, Map<String, String> variables) {
    public static StepResult of(Object value) {
        return new StepResult(value, Map.of());
    }
}
