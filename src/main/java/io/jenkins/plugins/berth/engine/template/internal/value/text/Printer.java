package io.jenkins.plugins.berth.engine.template.internal.value.text;

import io.jenkins.plugins.berth.engine.format.GoFloat;
import io.jenkins.plugins.berth.engine.template.HostObject;
import io.jenkins.plugins.berth.engine.template.internal.value.Complex;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderLimits;
import io.jenkins.plugins.berth.engine.template.internal.value.WalkGuard;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints any value under one {@link PrintfVerb}, as Go's {@code fmt} does. */
public final class Printer {
    private final StringBuilder out;
    private final PrintfVerb verb;
    private final int limit;
    private final WalkGuard descent = new WalkGuard();
    private boolean withoutFlags;

    Printer(StringBuilder out, PrintfVerb verb, int limit) {
        this.out = out;
        this.verb = verb;
        this.limit = limit;
    }

    /** {@code %v}. */
    public static String text(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        } else if (value instanceof Double number) {
            return GoFloat.shortest(number);
        } else if (value instanceof Integer || value instanceof Long || value instanceof Boolean) {
            return value.toString();
        }
        StringBuilder out = new StringBuilder();
        Printer printer = new Printer(out, new PrintfVerb(), RenderLimits.DEFAULT.outputCharacters());
        printer.withoutFlags = true;
        printer.print(value);
        return out.toString();
    }

    /** Sprig's {@code toString}, which reads a {@code []byte} as text. */
    public static String string(@Nullable Object value) {
        return value instanceof byte[] bytes ? ByteStrings.decode(bytes) : text(value);
    }

    void print(@Nullable Object value) {
        if (verb.letter == 'T' || (value == null && verb.letter == 'v')) {
            out.append(value == null ? verb.pad("<nil>") : verb.string(GoTypes.name(value), 's'));
        } else if (value == null) {
            out.append("%!").appendCodePoint(verb.letter).append("(<nil>)");
        } else if (verb.letter == 'p' || verb.letter == 'w') {
            mismatch(value);
        } else {
            value(value, verb.letter);
        }
    }

    private void value(@Nullable Object value, int as) {
        if (out.length() > limit) {
            throw RenderBudget.outputExceeded(limit);
        }
        String own =
                value instanceof HostObject host && !verb.goSyntax && "vsxXq".indexOf(as) >= 0 ? host.text() : null;
        List<?> list = GoTypes.list(value);
        if (value == null) {
            out.append(verb.goSyntax ? "interface {}(nil)" : "<nil>");
        } else if (own != null) {
            out.append(verb.string(own, as));
        } else if (value instanceof byte[] bytes && "sxXq".indexOf(as) >= 0) {
            out.append(verb.string(ByteStrings.decode(bytes), as));
        } else if (value instanceof byte[] bytes && withoutFlags) {
            bytes(bytes);
        } else if (verb.goSyntax && GoTypes.isNil(value)) {
            out.append(GoTypes.name(value)).append("(nil)");
        } else if (list != null) {
            list(value, list, as);
        } else if (value instanceof Map) {
            map(GoTypes.asMap(value), as);
        } else if (value instanceof HostObject host && !(value instanceof Number)) {
            struct(host, as);
        } else {
            String text = scalar(value, as);
            if (text == null) {
                mismatch(value);
            } else {
                out.append(text);
            }
        }
    }

    private @Nullable String scalar(Object value, int as) {
        if (value instanceof Boolean) {
            return as == 'v' || as == 't' ? verb.pad(value.toString()) : null;
        } else if (value instanceof Double number) {
            return verb.real(number, as);
        } else if (value instanceof Number number) {
            return verb.integer(number, as);
        } else if (value instanceof Complex complex) {
            String real = verb.real(complex.real(), as);
            boolean plus = verb.plus;
            verb.plus = true;
            String imaginary = verb.real(complex.imaginary(), as);
            verb.plus = plus;
            return real == null ? null : "(" + real + imaginary + "i)";
        }
        return verb.string(value.toString(), as);
    }

    private void mismatch(Object value) {
        out.append("%!")
                .appendCodePoint(verb.letter)
                .append('(')
                .append(GoTypes.name(value))
                .append('=');
        if (value instanceof Number number && !(value instanceof Double)) {
            out.append(verb.integer(number, 'v'));
        } else {
            value(value, 'v');
        }
        out.append(')');
    }

    private void list(Object value, List<?> list, int as) {
        descent.enter(list.size());
        out.append(!verb.goSyntax ? "[" : value instanceof byte[] ? "[]byte{" : GoTypes.name(value) + "{");
        for (int i = 0; i < list.size(); i++) {
            separate(i);
            value(list.get(i), as);
        }
        out.append(verb.goSyntax ? '}' : ']');
        descent.leave();
    }

    /** A chart that slips in a {@code dict} prints its whole context as a key, every byte of its files included. */
    private void bytes(byte[] bytes) {
        out.append('[');
        for (int i = 0; i < bytes.length; i++) {
            (i == 0 ? out : out.append(' ')).append(Byte.toUnsignedInt(bytes[i]));
        }
        out.append(']');
    }

    private void map(Map<String, @Nullable Object> map, int as) {
        descent.enter(map.size());
        out.append(verb.goSyntax ? GoTypes.name(map) + "{" : "map[");
        String[] keys = ByteStrings.sorted(map.keySet());
        for (int i = 0; i < keys.length; i++) {
            separate(i);
            value(keys[i], as);
            out.append(':');
            value(map.get(keys[i]), as);
        }
        out.append(verb.goSyntax ? '}' : ']');
        descent.leave();
    }

    private void struct(HostObject struct, int as) {
        Map<String, @Nullable Object> fields = struct.fields();
        descent.enter(fields.size());
        out.append(struct.typeName().startsWith("*") ? "&" : "");
        out.append(verb.goSyntax ? struct.typeName().replace("*", "") : "").append('{');
        int i = 0;
        for (Map.Entry<String, @Nullable Object> field : fields.entrySet()) {
            separate(i++);
            out.append(verb.goSyntax || verb.fieldNames ? field.getKey() + ":" : "");
            value(field.getValue(), as);
        }
        out.append('}');
        descent.leave();
    }

    private void separate(int index) {
        if (index > 0) {
            out.append(verb.goSyntax ? ", " : " ");
        }
    }
}
