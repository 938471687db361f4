package io.jenkins.plugins.berth.engine.template.internal.function.text;

import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Runes;
import java.util.ArrayList;
import java.util.List;

/** Shortening, wrapping and recasing prose and identifiers. */
public enum WordFunctions implements Builtin {
    HELLO("hello()"),
    PLURAL("plural(string, string, int)"),
    ABBREV("abbrev(int, string)"),
    ABBREV_BOTH("abbrevboth(int, int, string)"),
    INITIALS("initials(string)"),
    NOSPACE("nospace(string)"),
    WRAP("wrap(int, string)"),
    WRAP_WITH("wrapWith(int, string, string)"),
    TITLE("title(string)"),
    UNTITLE("untitle(string)"),
    SWAPCASE("swapcase(string)"),
    CAMELCASE("camelcase(string)"),
    SNAKECASE("snakecase(string)"),
    KEBABCASE("kebabcase(string)");

    private static final String ELLIPSIS = "...";

    private final String declaration;

    WordFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public Object call(Arguments call) {
        return switch (this) {
            case HELLO -> "Hello!";
            case PLURAL -> call.string(call.integer(2) == 1 ? 0 : 1);
            case ABBREV -> abbreviate(0, call.integer(0), call.string(1));
            case ABBREV_BOTH -> abbreviate(call.integer(0), call.integer(1), call.string(2));
            case INITIALS -> initials(call.string(0));
            case NOSPACE -> withoutSpace(call.string(0));
            case WRAP -> StringFunctions.join("\n", lines(call.integer(0), call.string(1)), call);
            case WRAP_WITH -> {
                String separator = call.string(1).isEmpty() ? "\n" : call.string(1);
                yield ByteStrings.rejoin(StringFunctions.join(separator, lines(call.integer(0), call.string(2)), call));
            }
            case TITLE, UNTITLE, SWAPCASE -> recase(call.string(0));
            case CAMELCASE -> IdentifierCase.camel(call.string(0));
            case SNAKECASE -> IdentifierCase.separated(call.string(0), '_');
            case KEBABCASE -> IdentifierCase.separated(call.string(0), '-');
        };
    }

    private static String abbreviate(long offset, long width, String text) {
        int length = ByteStrings.length(text);
        if (width < (offset > 0 ? 7 : 4) || length <= width) {
            return text;
        }
        long kept = width - ELLIPSIS.length();
        long start = Math.min(offset, length - kept);
        return start <= 4
                ? ByteStrings.slice(text, 0, kept) + ELLIPSIS
                : ELLIPSIS + abbreviate(0, kept, ByteStrings.slice(text, start, length));
    }

    /** Helm takes each byte for a character here and in {@code nospace}, which garbles other scripts. */
    private static String initials(String text) {
        String bytes = ByteStrings.toLatin1(text);
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < bytes.length(); i++) {
            if (!Runes.isSpace(bytes.charAt(i)) && (i == 0 || Runes.isSpace(bytes.charAt(i - 1)))) {
                out.append(bytes.charAt(i));
            }
        }
        return out.toString();
    }

    private static String withoutSpace(String text) {
        String bytes = ByteStrings.toLatin1(text);
        int[] kept = bytes.chars().filter(c -> !Runes.isSpace(c)).toArray();
        return kept.length == bytes.length() ? text : Runes.string(kept);
    }

    /** {@code wrapWith} cuts a word that is too long; {@code wrap} lets it stick out. */
    private List<String> lines(long wanted, String text) {
        String bytes = ByteStrings.toLatin1(text);
        int width = (int) Math.max(1, Math.min(wanted, bytes.length()));
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (bytes.length() - start > width) {
            int space = start + bytes.substring(start, start + width + 1).lastIndexOf(' ');
            int end = space >= start ? space : this == WRAP ? bytes.indexOf(' ', start + width) : start + width;
            if (bytes.charAt(start) == ' ') {
                start++;
            } else if (end < 0) {
                break;
            } else {
                RenderBudget.allowElements(lines.size());
                lines.add(ByteStrings.fromLatin1(bytes.substring(start, end)));
                start = bytes.charAt(end) == ' ' ? end + 1 : end;
            }
        }
        lines.add(ByteStrings.fromLatin1(bytes.substring(start)));
        return lines;
    }

    private String recase(String text) {
        int[] runes = ByteStrings.runes(text);
        int previous = ' ';
        for (int i = 0; i < runes.length; i++) {
            int c = runes[i];
            boolean startsWord = Runes.isSpace(previous)
                    || (this == TITLE && previous < 0x80 && previous != '_' && !Character.isLetterOrDigit(previous));
            if (this == SWAPCASE && Character.getType(c) == Character.LOWERCASE_LETTER) {
                runes[i] = startsWord ? Character.toTitleCase(c) : Character.toUpperCase(c);
            } else if (this == SWAPCASE || startsWord) {
                runes[i] = this == TITLE ? Character.toTitleCase(c) : Character.toLowerCase(c);
            }
            previous = c;
        }
        return Runes.string(runes);
    }
}
