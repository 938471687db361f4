package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what a Pipeline script writes (Groovy strings, BigDecimals, arrays) into plain data. */
final class LiteralValues {
    private static final int MAX_DEPTH = 100;

    private LiteralValues() {}

    static Map<String, Object> plain(Map<?, ?> values) {
        return Tree.of(plain(values, "values", 0)).map();
    }

    private static @Nullable Object plain(@Nullable Object value, String path, int depth) {
        if (depth > MAX_DEPTH) {
            throw new BerthException(
                    "values contain themselves or are nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
        if (value == null || value instanceof Boolean) {
            return value;
        }
        if (value instanceof CharSequence || value instanceof Character) {
            return value.toString();
        }
        if (value instanceof Number number) {
            return number(number, path);
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(String.valueOf(key), plain(item, path + "." + key, depth + 1)));
            return copy;
        }
        if ((value instanceof Object[] array ? Arrays.asList(array) : value) instanceof Collection<?> items) {
            List<@Nullable Object> copy = new ArrayList<>();
            items.forEach(item -> copy.add(plain(item, path + "[" + copy.size() + "]", depth + 1)));
            return copy;
        }
        throw new BerthException(path + " is a " + value.getClass().getName()
                + "; a value must be text, a number, a boolean, null, a list or a map");
    }

    /** Whole numbers stay whole, as with {@code --set}, so that they never print with an exponent. */
    private static Object number(Number number, String path) {
        if (!Double.isFinite(number.doubleValue())) {
            throw new BerthException(path + " is not a finite number");
        }
        boolean fractional = number instanceof Double || number instanceof Float || number instanceof BigDecimal;
        if (fractional || (number instanceof BigInteger big && big.bitLength() >= Long.SIZE)) {
            return Double.valueOf(number.toString());
        }
        return number.longValue();
    }
}
