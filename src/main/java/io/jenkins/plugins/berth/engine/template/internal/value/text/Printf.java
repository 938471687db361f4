package io.jenkins.plugins.berth.engine.template.internal.value.text;

import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads a {@code printf} format. Like Go, it never fails on a bad one but prints a {@code %!} note in its place. */
public final class Printf {
    private static final int MAX_WIDTH = 1_000_000;

    private final String format;
    private final List<@Nullable Object> arguments;
    private final RenderBudget budget;
    private final StringBuilder out = new StringBuilder();
    private int position;
    private int next;
    private boolean reordered;
    private boolean badIndex;

    private Printf(String format, List<@Nullable Object> arguments, RenderBudget budget) {
        this.format = format;
        this.arguments = arguments;
        this.budget = budget;
    }

    public static String format(String format, List<@Nullable Object> arguments, RenderBudget budget) {
        return new Printf(format, arguments, budget).run();
    }

    private String run() {
        for (int percent = format.indexOf('%'); percent >= 0; percent = format.indexOf('%', position)) {
            out.append(format, position, percent);
            position = percent + 1;
            directive();
            budget.allowText(out.length());
        }
        out.append(format, position, format.length());
        if (!reordered && next < arguments.size()) {
            StringJoiner extra = new StringJoiner(", ", "%!(EXTRA ", ")");
            for (Object argument : arguments.subList(next, arguments.size())) {
                extra.add(argument == null ? "<nil>" : GoTypes.name(argument) + "=" + Printer.text(argument));
            }
            out.append(extra);
        }
        return out.toString();
    }

    private void directive() {
        if (peek() == 's' && next < arguments.size() && arguments.get(next) instanceof String text) {
            out.append(text);
            position++;
            next++;
            return;
        }
        badIndex = false;
        PrintfVerb verb = flags();
        boolean indexed = width(verb);
        if (peek() == '.' && position + 1 < format.length()) {
            position++;
            badIndex |= indexed;
            indexed = precision(verb);
        }
        if (!indexed) {
            index();
        }
        if (position >= format.length()) {
            out.append("%!(NOVERB)");
            return;
        }
        verb.letter = format.codePointAt(position);
        position += Character.charCount(verb.letter);
        apply(verb);
    }

    private void apply(PrintfVerb verb) {
        if (verb.letter == '%') {
            out.append('%');
        } else if (badIndex || next >= arguments.size()) {
            out.append("%!").appendCodePoint(verb.letter).append(badIndex ? "(BADINDEX)" : "(MISSING)");
        } else {
            if (verb.letter == 'v' || verb.letter == 'w') {
                verb.goSyntax = verb.sharp;
                verb.fieldNames = verb.plus;
                verb.sharp = false;
                verb.plus = false;
            }
            new Printer(out, verb, budget.outputLimit).print(arguments.get(next++));
        }
    }

    private PrintfVerb flags() {
        PrintfVerb verb = new PrintfVerb();
        for (; ; position++) {
            switch (peek()) {
                case '#' -> verb.sharp = true;
                case '0' -> verb.zero = true;
                case '+' -> verb.plus = true;
                case '-' -> verb.minus = true;
                case ' ' -> verb.space = true;
                default -> {
                    return verb;
                }
            }
        }
    }

    /** True, as for {@link #precision}, if it read an argument index that no star has used up. */
    private boolean width(PrintfVerb verb) {
        boolean indexed = index();
        if (peek() != '*') {
            int width = number();
            verb.width = Math.max(width, 0);
            badIndex |= indexed && width >= 0;
            return indexed;
        }
        Integer width = starArgument();
        out.append(width == null ? "%!(BADWIDTH)" : "");
        verb.width = width == null ? 0 : Math.abs(width);
        verb.minus |= width != null && width < 0;
        return false;
    }

    private boolean precision(PrintfVerb verb) {
        boolean indexed = index();
        if (peek() != '*') {
            verb.precision = Math.max(number(), 0);
            return indexed;
        }
        Integer precision = starArgument();
        verb.precision = precision == null ? -1 : Math.max(precision, -1);
        out.append(verb.precision < 0 ? "%!(BADPREC)" : "");
        return false;
    }

    private @Nullable Integer starArgument() {
        position++;
        Object argument = next < arguments.size() ? arguments.get(next++) : null;
        boolean usable = argument instanceof Number number
                && GoTypes.isInteger(number)
                && Math.abs(number.doubleValue()) <= MAX_WIDTH;
        return usable && argument instanceof Number number ? Integer.valueOf(number.intValue()) : null;
    }

    /** Reads {@code [n]}, if there is one. */
    private boolean index() {
        if (peek() != '[') {
            return false;
        }
        reordered = true;
        int close = format.length() - position < 3 ? -1 : format.indexOf(']', position);
        int first = ++position;
        int index = close < 0 ? -1 : number();
        boolean wellFormed = index >= 0 && position == close;
        position = close < 0 ? first : close + 1;
        if (wellFormed && index >= 1 && index <= arguments.size()) {
            next = index - 1;
        } else {
            badIndex = true;
        }
        return wellFormed;
    }

    /** Negative if there is none. One that is too large swallows the rest of the format. */
    private int number() {
        int number = -1;
        while (peek() >= '0' && peek() <= '9') {
            if (number > MAX_WIDTH) {
                position = format.length();
                return -1;
            }
            number = Math.max(number, 0) * 10 + format.charAt(position++) - '0';
        }
        return number;
    }

    private char peek() {
        return position < format.length() ? format.charAt(position) : '\0';
    }
}
