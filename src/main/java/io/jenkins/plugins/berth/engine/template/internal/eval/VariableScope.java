package io.jenkins.plugins.berth.engine.template.internal.eval;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The variables of one definition while it is parsed. Each gets a slot in the frame, so nothing is looked up by name
 * at run time. Go's parser accepts some names that have no value when they run, such as an {@code if} branch's
 * variable in its {@code else}; those get {@link #UNSET} and fail only if reached.
 */
public final class VariableScope {
    public static final int UNSET = -1;
    public static final int UNKNOWN = -2;

    private final List<Variable> variables = new ArrayList<>();
    private final Map<String, Variable> innermost = new HashMap<>();
    private int slots;

    private static final class Variable {
        final String name;
        final int slot;
        final @Nullable Variable shadowed;
        boolean live;

        Variable(String name, int slot, @Nullable Variable shadowed) {
            this.name = name;
            this.slot = slot;
            this.shadowed = shadowed;
        }
    }

    public VariableScope() {
        enliven(mention("$"));
    }

    /** Makes a name known to the parser, still without a value. */
    public int mention(String name) {
        Variable variable = new Variable(name, variables.size(), innermost.get(name));
        variables.add(variable);
        innermost.put(name, variable);
        slots = Math.max(slots, variables.size());
        return variable.slot;
    }

    public void enliven(int slot) {
        variables.get(slot).live = true;
    }

    public int resolve(String name) {
        Variable variable = innermost.get(name);
        if (variable == null) {
            return UNKNOWN;
        }
        while (variable != null && !variable.live) {
            variable = variable.shadowed;
        }
        return variable == null ? UNSET : variable.slot;
    }

    public int mark() {
        return variables.size();
    }

    /** The names since the mark stay known but lose their values. */
    public void unsetSince(int mark) {
        for (int i = mark; i < variables.size(); i++) {
            variables.get(i).live = false;
        }
    }

    public void forgetSince(int mark) {
        while (variables.size() > mark) {
            Variable variable = variables.remove(variables.size() - 1);
            if (variable.shadowed == null) {
                innermost.remove(variable.name);
            } else {
                innermost.put(variable.name, variable.shadowed);
            }
        }
    }

    public int slots() {
        return slots;
    }
}
