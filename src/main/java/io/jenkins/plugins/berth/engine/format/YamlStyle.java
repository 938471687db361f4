package io.jenkins.plugins.berth.engine.format;

/** The ways to write a string, and the one that Helm picks for each. */
enum YamlStyle {
    PLAIN,
    SINGLE_QUOTED,
    DOUBLE_QUOTED,
    LITERAL;

    static YamlStyle of(String text, YamlDialect dialect) {
        if (YamlScalars.looksLikeAnotherType(text)) {
            return DOUBLE_QUOTED;
        }
        int last = text.length() - 1;
        boolean needsQuotes = startsLikeSyntax(text) || text.charAt(last) == ' ' || text.charAt(last) == ':';
        boolean multiline = false;
        boolean needsEscapes = false;
        char previous = 0;
        for (int i = 0; i <= last; i++) {
            char c = text.charAt(i);
            if (c == ' ') {
                needsQuotes |= previous == ':';
                needsEscapes |= YamlText.isLineBreak(previous);
            } else if (c == '#') {
                needsQuotes |= previous == ' ';
            } else if (c == '\t' && dialect == YamlDialect.PRETTY) {
                needsEscapes = true;
            } else if (c < ' ' || c > '~') {
                if (!isPrintable(c) || (previous == ' ' && YamlText.isLineBreak(c))) {
                    return DOUBLE_QUOTED;
                }
                needsQuotes |= YamlText.isLineBreak(c);
                multiline |= c == '\n';
            }
            previous = c;
        }
        if (multiline) {
            return previous == ' ' ? DOUBLE_QUOTED : LITERAL;
        }
        return needsEscapes ? DOUBLE_QUOTED : needsQuotes ? SINGLE_QUOTED : PLAIN;
    }

    /** Tabs and characters beyond the basic plane, such as emoji, count as unprintable. */
    static boolean isPrintable(int c) {
        return c == '\n'
                || (c >= ' ' && c <= '~')
                || (c >= 0xA0 && c < 0xD800)
                || (c >= 0xE000 && c <= 0xFFFD && c != 0xFEFF);
    }

    private static boolean startsLikeSyntax(String text) {
        return switch (text.charAt(0)) {
            case ' ', '#', ',', '[', ']', '{', '}', '&', '*', '!', '|', '>', '\'', '"', '%', '@', '`' -> true;
            case '-', '?' -> text.length() == 1 || text.charAt(1) == ' ' || text.startsWith("---");
            case '.' -> text.startsWith("...");
            default -> false;
        };
    }
}
