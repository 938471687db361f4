package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.List;

/** A chart's .helmignore. */
final class IgnoreRules {
    static final String FILE_NAME = ".helmignore";
    private static final String HIDDEN_TEMPLATES = "templates/.?*";

    private record Rule(Glob glob, Scope scope, Target target, boolean negated) {
        boolean matches(String path, Target actual) {
            return (target == Target.FILE || actual == Target.FOLDER)
                    && glob.matches(scope == Scope.PATH ? path : path.substring(path.lastIndexOf('/') + 1));
        }
    }

    private enum Scope {
        PATH,
        NAME
    }

    enum Target {
        FILE,
        FOLDER
    }

    private final List<Rule> rules = new ArrayList<>();

    /** @param location the file's name in messages */
    IgnoreRules(String location, String text) {
        int number = 0;
        for (String line : (text + "\n" + HIDDEN_TEMPLATES).split("\n", -1)) {
            number++;
            String rule = line.strip();
            if (!rule.isEmpty() && !rule.startsWith("#")) {
                rules.add(parse(rule, location, number));
            }
        }
    }

    private static Rule parse(String rule, String location, int line) {
        if (rule.contains("**")) {
            throw new BerthException(location + ":" + line + ": Helm's ignore rules have no **: " + rule);
        }
        boolean negated = rule.startsWith("!");
        Target target = rule.endsWith("/") ? Target.FOLDER : Target.FILE;
        String pattern = rule.substring(negated ? 1 : 0, rule.length() - (target == Target.FOLDER ? 1 : 0));
        Glob glob = Glob.parse(pattern.startsWith("/") ? pattern.substring(1) : pattern, Glob.Dialect.PATH)
                .orElseThrow(() -> new BerthException(location + ":" + line + ": malformed pattern: " + rule));
        return new Rule(glob, pattern.contains("/") ? Scope.PATH : Scope.NAME, target, negated);
    }

    /** Unlike Git's, Helm's {@code !pattern} brings nothing back: it ignores all that the pattern does not match. */
    boolean ignores(String path, Target target) {
        for (Rule rule : rules) {
            if (rule.matches(path, target) != rule.negated) {
                return true;
            }
        }
        return false;
    }
}
