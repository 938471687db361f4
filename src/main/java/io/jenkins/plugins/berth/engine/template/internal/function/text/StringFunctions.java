package io.jenkins.plugins.berth.engine.template.internal.function.text;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedList;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedMap;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Printer;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Quoting;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Runes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cutting, testing, quoting and joining strings. Positions count bytes, as in Go. */
public enum StringFunctions implements Builtin {
    TO_STRING("toString(any)"),
    TO_STRINGS("toStrings(any)"),
    QUOTE("quote(any...)"),
    SQUOTE("squote(any...)"),
    CAT("cat(any...)"),
    INDENT("indent(int, string)"),
    NINDENT("nindent(int, string)"),
    REPEAT("repeat(int, string)"),
    REPLACE("replace(string, string, string)"),
    TRIM("trim(string)"),
    TRIM_ALL("trimAll|trimall(string, string)"),
    TRIM_PREFIX("trimPrefix(string, string)"),
    TRIM_SUFFIX("trimSuffix(string, string)"),
    TRUNC("trunc(int, string)"),
    SUBSTR("substr(int, int, string)"),
    CONTAINS("contains(string, string)"),
    HAS_PREFIX("hasPrefix(string, string)"),
    HAS_SUFFIX("hasSuffix(string, string)"),
    UPPER("upper(string)"),
    LOWER("lower(string)"),
    JOIN("join(string, any)"),
    SPLIT("split(string, string)"),
    SPLIT_N("splitn(string, int, string)"),
    SPLIT_LIST("splitList(string, string)"),
    SORT_ALPHA("sortAlpha(any)");

    private final String declaration;

    StringFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public Object call(Arguments call) {
        return switch (this) {
            case TO_STRING -> Printer.string(call.value(0));
            case TO_STRINGS ->
                isStringList(call.value(0)) ? call.present(0) : TypedList.ofStrings(strings(call.value(0)));
            case QUOTE, SQUOTE, CAT -> spaced(call);
            case INDENT -> indent("", call.integer(0), call.string(1), call.budget());
            case NINDENT -> indent("\n", call.integer(0), call.string(1), call.budget());
            case REPEAT -> repeat(call.string(1), call.integer(0), call.budget());
            case REPLACE -> replace(call.string(0), call.string(1), call.string(2), call);
            case TRIM -> Runes.trimSpace(call.string(0));
            case TRIM_ALL -> Runes.trim(call.string(1), call.string(0));
            case TRIM_PREFIX -> trimPrefix(call.string(0), call.string(1));
            case TRIM_SUFFIX -> trimSuffix(call.string(0), call.string(1));
            case TRUNC -> truncate(call.integer(0), call.string(1));
            case SUBSTR -> substring(call.integer(0), call.integer(1), call.string(2));
            case CONTAINS -> call.string(1).contains(call.string(0));
            case HAS_PREFIX -> call.string(1).startsWith(call.string(0));
            case HAS_SUFFIX -> call.string(1).endsWith(call.string(0));
            case UPPER -> Runes.upper(call.string(0));
            case LOWER -> Runes.lower(call.string(0));
            case JOIN -> join(call.string(0), strings(call.value(1)), call);
            case SPLIT -> numbered(Runes.split(call.string(1), call.string(0), -1));
            case SPLIT_N -> numbered(Runes.split(call.string(2), call.string(0), call.integer(1)));
            case SPLIT_LIST -> TypedList.ofStrings(Runes.split(call.string(1), call.string(0), -1));
            case SORT_ALPHA -> sort(call.value(0));
        };
    }

    private String spaced(Arguments call) {
        List<String> parts = new ArrayList<>(call.count());
        for (int i = 0; i < call.count(); i++) {
            Object value = call.value(i);
            if (value != null) {
                String text = this == QUOTE ? Quoting.quote(Printer.string(value)) : Printer.text(value);
                parts.add(this == SQUOTE ? '\'' + text + '\'' : text);
            }
        }
        return join(" ", parts, call);
    }

    public static String join(String separator, List<String> parts, Arguments call) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        long length = (parts.size() - 1L) * separator.length();
        for (String part : parts) {
            length += part.length();
        }
        call.budget().allowText((double) length);
        return String.join(separator, parts);
    }

    private static String indent(String lead, long spaces, String text, RenderBudget budget) {
        String pad = repeat(" ", spaces, budget);
        int lines = 1;
        for (int i = text.indexOf('\n'); i >= 0; i = text.indexOf('\n', i + 1)) {
            lines++;
        }
        budget.allowText((double) lines * pad.length() + text.length());
        return lead + pad + (lines == 1 ? text : text.replace("\n", "\n" + pad));
    }

    private static String repeat(String text, long count, RenderBudget budget) {
        if (count < 0) {
            throw new BerthException("negative repeat count");
        }
        budget.allowText((double) count * text.length());
        return text.isEmpty() ? "" : text.repeat((int) count);
    }

    private static String replace(String old, String replacement, String text, Arguments call) {
        if (old.isEmpty()) {
            return text.isEmpty()
                    ? replacement
                    : replacement + join(replacement, Runes.split(text, "", -1), call) + replacement;
        }
        double length = text.length();
        for (int i = text.indexOf(old); i >= 0; i = text.indexOf(old, i + old.length())) {
            length += replacement.length() - old.length();
        }
        call.budget().allowText(length);
        return text.replace(old, replacement);
    }

    private static String trimPrefix(String prefix, String text) {
        return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
    }

    private static String trimSuffix(String suffix, String text) {
        return text.endsWith(suffix) ? text.substring(0, text.length() - suffix.length()) : text;
    }

    private static String truncate(long count, String text) {
        int length = ByteStrings.length(text);
        if (count >= length || count <= -length) {
            return text;
        }
        return count < 0 ? ByteStrings.slice(text, length + count, length) : ByteStrings.slice(text, 0, count);
    }

    private static String substring(long start, long end, String text) {
        int length = ByteStrings.length(text);
        return start < 0
                ? ByteStrings.slice(text, 0, end)
                : ByteStrings.slice(text, start, end < 0 ? length : Math.min(end, length));
    }

    private static boolean isStringList(@Nullable Object value) {
        return value instanceof TypedList list && list.elementType().equals(GoTypes.STRING);
    }

    private static List<String> strings(@Nullable Object value) {
        List<?> list = GoTypes.list(value);
        List<String> strings = new ArrayList<>();
        for (Object element : list == null ? Collections.singletonList(value) : list) {
            if (element != null) {
                strings.add(Printer.string(element));
            }
        }
        return strings;
    }

    private static Object numbered(List<String> parts) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (String part : parts) {
            map.put("_" + map.size(), part);
        }
        return new TypedMap(GoTypes.STRING, map);
    }

    /** A {@code []string} is sorted in place. */
    private static Object sort(@Nullable Object value) {
        String[] sorted = ByteStrings.sorted(value == null ? List.of("<nil>") : strings(value));
        if (value instanceof TypedList list && isStringList(list)) {
            for (int i = 0; i < sorted.length; i++) {
                list.set(i, sorted[i]);
            }
            return list;
        }
        return TypedList.ofStrings(Arrays.asList(sorted));
    }
}
