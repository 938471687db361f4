package io.jenkins.plugins.berth.jenkins.hosts;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jenkinsci.plugins.workflow.actions.ArgumentsAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;

/** What a build's record keeps of a claim's arguments: all but the inventory's text, which may hold passwords. */
final class ArgumentsWithoutText extends ArgumentsAction {
    private final LinkedHashMap<String, Object> arguments;

    private ArgumentsWithoutText(Map<String, Object> all) {
        arguments = new LinkedHashMap<>(all);
        arguments.put(ClaimArguments.TEXT.name(), NotStoredReason.MASKED_VALUE);
    }

    static void putOn(@Nullable FlowNode node) {
        ArgumentsAction recorded = node == null ? null : node.getPersistentAction(ArgumentsAction.class);
        if (node != null && recorded != null) {
            node.replaceActions(ArgumentsAction.class, new ArgumentsWithoutText(recorded.getArguments()));
        }
    }

    @Override
    protected Map<String, Object> getArgumentsInternal() {
        return arguments;
    }

    @Override
    public boolean isUnmodifiedArguments() {
        return false;
    }
}
