package io.jenkins.plugins.berth.engine.template.internal.function.text;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedList;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Regex;
import java.util.List;

/** Regular expressions in Go's RE2 syntax. */
public enum RegexFunctions implements Builtin {
    MATCH("regexMatch(string, string)"),
    MUST_MATCH("mustRegexMatch(string, string)"),
    FIND("regexFind|mustRegexFind(string, string)"),
    FIND_ALL("regexFindAll|mustRegexFindAll(string, string, int)"),
    REPLACE_ALL("regexReplaceAll|mustRegexReplaceAll(string, string, string)"),
    REPLACE_ALL_LITERAL("regexReplaceAllLiteral|mustRegexReplaceAllLiteral(string, string, string)"),
    SPLIT("regexSplit|mustRegexSplit(string, string, int)"),
    QUOTE_META("regexQuoteMeta(string)");

    private final String declaration;

    RegexFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public Object call(Arguments call) {
        try {
            return apply(call);
        } catch (StackOverflowError overflow) {
            // RE2/J recurses along chains of optional parts, and how long a chain fits depends on the thread.
            throw new BerthException("the regular expression is too large");
        }
    }

    private Object apply(Arguments call) {
        return switch (this) {
            case MATCH -> matchesIfValid(call);
            case MUST_MATCH -> regex(call).isFoundIn(call.string(1));
            case FIND -> String.join("", regex(call).findAll(call.string(1), 1, call.budget()));
            case FIND_ALL -> {
                List<String> found = regex(call).findAll(call.string(1), call.integer(2), call.budget());
                yield new TypedList(GoTypes.STRING, found.isEmpty() ? null : found);
            }
            case REPLACE_ALL -> regex(call).replaceAll(call.string(1), call.string(2), call.budget());
            case REPLACE_ALL_LITERAL ->
                regex(call).replaceAll(call.string(1), call.string(2).replace("$", "$$"), call.budget());
            case SPLIT -> {
                List<String> parts = regex(call).split(call.string(1), call.integer(2), call.budget());
                yield new TypedList(GoTypes.STRING, call.integer(2) == 0 ? null : parts);
            }
            case QUOTE_META -> com.google.re2j.Pattern.quote(call.string(0));
        };
    }

    private static Regex regex(Arguments call) {
        return call.evaluation().regex(call.string(0));
    }

    private static boolean matchesIfValid(Arguments call) {
        try {
            return regex(call).isFoundIn(call.string(1));
        } catch (RenderBudget.Exceeded limit) {
            throw limit;
        } catch (BerthException invalid) {
            return false;
        }
    }
}
