package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.template.internal.value.TemplateException;
import io.jenkins.plugins.berth.engine.template.internal.value.TemplateSource;
import org.jspecify.annotations.Nullable;

/** One running definition: its variables and where its text goes. */
final class Frame {
    final Evaluation evaluation;
    final Definitions templates;
    final TemplateSource source;
    final @Nullable Object[] variables;
    final StringBuilder out;

    Frame(Evaluation evaluation, Definitions templates, Definition definition, Object dot, StringBuilder out) {
        this.evaluation = evaluation;
        this.templates = templates;
        this.source = definition.source();
        this.variables = new Object[definition.slots()];
        this.out = out;
        variables[0] = dot;
    }

    void write(int offset, String text) {
        if (text.length() > evaluation.budget.outputLimit - out.length()) {
            throw locate(offset, evaluation.budget.outputExceeded(), "");
        }
        out.append(text);
    }

    /** Gives a failure its place in this template, or adds that place to the callers of one that has a place. */
    BerthException locate(int offset, BerthException failure, String prefix) {
        if (failure instanceof CancelledException) {
            return failure;
        }
        return failure instanceof TemplateException located
                ? located.calledFrom(source, offset)
                : source.error(offset, prefix + failure.getMessage());
    }
}
