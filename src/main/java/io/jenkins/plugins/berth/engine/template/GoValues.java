package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.template.internal.function.FormatFunctions;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.PlainData;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedList;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedMap;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Regex;
import io.jenkins.plugins.berth.engine.template.internal.value.time.GoTime;
import io.jenkins.plugins.berth.engine.template.internal.value.time.TimeLayout;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Go values that plain Java data cannot express. A {@code []byte} is a {@code byte[]}. A Go string may hold bytes that
 * are not UTF-8; each stands in a Java string as a lone surrogate from U+DC80 to U+DCFF, so that binary files survive
 * {@code b64enc} and {@code sha256sum}.
 */
public final class GoValues {
    private GoValues() {}

    /** A {@code []string}. */
    public static List<@Nullable Object> stringList(Collection<String> strings) {
        return TypedList.ofStrings(strings);
    }

    /** A view of a map of strings as a {@code map[string]string}; a nil map for null. */
    public static Map<String, @Nullable Object> stringMap(@Nullable Map<String, @Nullable Object> strings) {
        return new TypedMap(GoTypes.STRING, strings);
    }

    /** A {@code time.Time}. */
    public static HostObject time(ZonedDateTime time) {
        return new GoTime(time, null);
    }

    /** Formats by a Go layout, such as {@code 2006-01-02 15:04}. */
    public static String formatTime(ZonedDateTime time, String layout) {
        return TimeLayout.format(layout, new GoTime(time, null));
    }

    /** What {@code toYaml} gives. */
    public static String yaml(@Nullable Object value) {
        return FormatFunctions.toYaml(value);
    }

    /** What {@code toYamlPretty} gives, with the final line break. */
    public static String prettyYaml(@Nullable Object value) {
        return Yaml.writePretty(PlainData.forPrettyYaml(value));
    }

    /** Tests for a match anywhere in a text. An invalid or oversized expression is a {@code BerthException}. */
    public static Predicate<String> regex(String expression) {
        return new Regex(expression)::isFoundIn;
    }

    /** Go's {@code string(bytes)}. */
    public static String string(byte[] bytes) {
        return ByteStrings.decode(bytes);
    }

    /** Go's {@code []byte(string)}. */
    static byte[] bytes(String string) {
        return ByteStrings.encode(string);
    }
}
