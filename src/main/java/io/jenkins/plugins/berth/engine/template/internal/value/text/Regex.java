package io.jenkins.plugins.berth.engine.template.internal.value.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** An RE2 expression with Go's rules for repeated matches and for {@code $} in replacements. */
public final class Regex {
    private static final int MAX_REPEAT = 1_000;
    private static final int MAX_NESTING = 200;

    private final Pattern pattern;

    public Regex(String expression) {
        checkSize(expression);
        try {
            pattern = Pattern.compile(expression);
        } catch (PatternSyntaxException e) {
            throw new BerthException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Go refuses nested counts that multiply beyond a thousand. RE2/J would expand them until the heap is full. */
    private static void checkSize(String expression) {
        Deque<Long> enclosing = new ArrayDeque<>();
        long largest = 1;
        long latest = 1;
        for (int i = 0; i < expression.length(); i++) {
            char c = expression.charAt(i);
            long count = c == '{' ? repeatCount(expression, i) : -1;
            if (count >= 0) {
                latest *= Math.max(count, 1);
                i = expression.indexOf('}', i);
            } else if (c == '(') {
                enclosing.push(largest);
                largest = 1;
                latest = 1;
            } else if (c == ')' && !enclosing.isEmpty()) {
                latest = largest;
                largest = enclosing.pop();
            } else {
                latest = 1;
                i = endOfAtom(expression, i);
            }
            largest = Math.max(largest, latest);
            if (largest > MAX_REPEAT) {
                throw new BerthException("error parsing regexp: invalid repeat count, above " + MAX_REPEAT);
            }
            if (enclosing.size() > MAX_NESTING) {
                throw new RenderBudget.Exceeded("a regular expression nests deeper than the limit of " + MAX_NESTING);
            }
        }
    }

    private static long repeatCount(String expression, int open) {
        int close = open + 1;
        while (close < expression.length() && "0123456789,".indexOf(expression.charAt(close)) >= 0) {
            close++;
        }
        long count = -1;
        if (expression.startsWith("}", close) && !expression.startsWith(",", open + 1)) {
            for (String bound : expression.substring(open + 1, close).split(",", -1)) {
                count = bound.isEmpty() ? count : Math.min(NumberText.clampedInteger(bound), MAX_REPEAT + 1);
            }
        }
        return count;
    }

    /** The last position of the escape or character class that starts here. */
    private static int endOfAtom(String expression, int start) {
        if (expression.startsWith("\\Q", start) || expression.startsWith("\\x{", start)) {
            int end = expression.indexOf(expression.charAt(start + 1) == 'Q' ? "\\E" : "}", start + 2);
            return end < 0 ? expression.length() : expression.charAt(end) == '}' ? end : end + 1;
        }
        if (expression.charAt(start) != '[') {
            return expression.charAt(start) == '\\' ? start + 1 : start;
        }
        int i = start + (expression.startsWith("[^", start) ? 2 : 1);
        do {
            int named = expression.startsWith("[:", i) ? expression.indexOf(":]", i) : -1;
            i = named >= 0 ? named + 2 : i + (expression.startsWith("\\", i) ? 2 : 1);
        } while (i < expression.length() && expression.charAt(i) != ']');
        return i;
    }

    public boolean isFoundIn(String text) {
        return pattern.matcher(text).find();
    }

    /** At most {@code limit} matches, or all if it is negative. */
    public List<String> findAll(String text, long limit, RenderBudget budget) {
        List<String> found = new ArrayList<>();
        Matches matches = new Matches(text, budget);
        while (found.size() != limit && matches.next()) {
            RenderBudget.allowElements(found.size());
            found.add(matches.matcher.group());
        }
        return found;
    }

    public List<String> split(String text, long limit, RenderBudget budget) {
        if (text.isEmpty() && !pattern.pattern().isEmpty()) {
            return List.of("");
        }
        List<String> parts = new ArrayList<>();
        Matches matches = new Matches(text, budget);
        int from = 0;
        int lastStart = 0;
        while (parts.size() + 1L != limit && matches.next()) {
            lastStart = matches.matcher.start();
            if (matches.matcher.end() > 0) {
                RenderBudget.allowElements(parts.size());
                parts.add(text.substring(from, lastStart));
            }
            from = matches.matcher.end();
        }
        if (lastStart != text.length()) {
            parts.add(text.substring(from));
        }
        return parts;
    }

    public String replaceAll(String text, String replacement, RenderBudget budget) {
        StringBuilder out = new StringBuilder();
        Matches matches = new Matches(text, budget);
        int from = 0;
        while (matches.next()) {
            out.append(text, from, matches.matcher.start());
            from = matches.matcher.end();
            int position = 0;
            for (int dollar = replacement.indexOf('$'); dollar >= 0; dollar = replacement.indexOf('$', position)) {
                out.append(replacement, position, dollar);
                position = expand(replacement, dollar + 1, matches.matcher, out);
                budget.allowText(out.length());
            }
            budget.allowText(
                    out.append(replacement, position, replacement.length()).length());
        }
        return out.append(text, from, text.length()).toString();
    }

    /** Writes the reference after a dollar sign and gives its end. The name is as long as can be: $1x is ${1x}. */
    private int expand(String replacement, int position, Matcher matcher, StringBuilder out) {
        boolean braced = replacement.startsWith("{", position);
        int start = braced ? position + 1 : position;
        int end = start;
        while (end < replacement.length()
                && (replacement.charAt(end) == '_' || Character.isLetterOrDigit(replacement.charAt(end)))) {
            end++;
        }
        if (end == start || (braced && !replacement.startsWith("}", end))) {
            out.append('$');
            return replacement.startsWith("$", position) ? position + 1 : position;
        }
        String name = replacement.substring(start, end);
        Long number = name.length() > 1 && name.startsWith("0") ? null : NumberText.parseInteger(name, 10);
        long group = number != null ? number : pattern.namedGroups().getOrDefault(name, Integer.MAX_VALUE);
        out.append(group <= pattern.groupCount() ? Objects.toString(matcher.group((int) group), "") : "");
        return braced ? end + 1 : end;
    }

    /** Unlike Java, Go passes over an empty match that directly follows another match. */
    private final class Matches {
        final Matcher matcher;
        private final String text;
        private final RenderBudget budget;
        private int position;
        private int previousEnd = -1;

        Matches(String text, RenderBudget budget) {
            this.matcher = pattern.matcher(text);
            this.text = text;
            this.budget = budget;
        }

        boolean next() {
            while (position <= text.length() && matcher.find(position)) {
                budget.tick();
                int end = matcher.end();
                boolean empty = end == matcher.start();
                position = !empty ? end : end < text.length() ? text.offsetByCodePoints(end, 1) : end + 1;
                if (end != previousEnd) {
                    previousEnd = end;
                    return true;
                }
            }
            return false;
        }
    }
}
