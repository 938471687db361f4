package io.jenkins.plugins.berth.engine.template.internal.value;

import io.jenkins.plugins.berth.engine.template.HostObject;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What Go would say of a value: its type, its kind and whether it is true. */
public final class GoTypes {
    public static final String ANY = "interface {}";
    public static final String STRING = "string";
    public static final String MAP = "map[string]interface {}";
    public static final String LIST = "[]interface {}";
    static final String BYTES = "[]uint8";

    private GoTypes() {}

    /** What {@code %T} prints. */
    public static String name(@Nullable Object value) {
        if (value instanceof String) {
            return STRING;
        } else if (value instanceof Integer) {
            return "int";
        } else if (value instanceof Boolean) {
            return "bool";
        } else if (value instanceof Double) {
            return "float64";
        } else if (value instanceof Long) {
            return "int64";
        } else if (value instanceof GoInteger integer) {
            return integer.type;
        } else if (value instanceof HostObject host) {
            return host.typeName();
        } else if (value instanceof Map) {
            return MAP;
        } else if (value instanceof List) {
            return LIST;
        } else if (value instanceof byte[]) {
            return BYTES;
        } else if (value instanceof Complex) {
            return "complex128";
        }
        return value == null ? "<nil>" : value.getClass().getSimpleName();
    }

    /** What {@code kindOf} prints. */
    public static String kind(@Nullable Object value) {
        if (value == null) {
            return "invalid";
        } else if (value instanceof String) {
            return STRING;
        } else if (value instanceof GoInteger integer) {
            return integer.kind();
        } else if (value instanceof Map) {
            return "map";
        } else if (value instanceof List || value instanceof byte[]) {
            return "slice";
        } else if (value instanceof HostObject host) {
            return host.typeName().startsWith("*") ? "ptr" : "struct";
        }
        return name(value);
    }

    public static String elementType(Object collection) {
        if (collection instanceof byte[]) {
            return "uint8";
        }
        return collection instanceof HostObject host ? host.elementType() : ANY;
    }

    /** The test of {@code if}, and the opposite of {@code empty}. */
    public static boolean isTrue(@Nullable Object value) {
        if (value instanceof Boolean bool) {
            return bool;
        } else if (value == null || value == NoValue.INSTANCE) {
            return false;
        } else if (value instanceof String text) {
            return !text.isEmpty();
        } else if (value instanceof Number number) {
            return number.doubleValue() != 0;
        } else if (value instanceof Map<?, ?> map) {
            return !map.isEmpty();
        } else if (value instanceof Complex complex) {
            return complex.real() != 0 || complex.imaginary() != 0;
        }
        List<?> list = list(value);
        return list == null || !list.isEmpty();
    }

    public static boolean isInteger(@Nullable Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof GoInteger;
    }

    /** Nil itself, a nil slice or a nil map. */
    public static boolean isNil(@Nullable Object value) {
        return value == null
                || (value instanceof TypedList list && list.isNil())
                || (value instanceof TypedMap map && map.isNil());
    }

    /** The elements of any slice; null for other values. */
    public static @Nullable List<?> list(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return new Bytes(bytes);
        }
        return value instanceof List<?> list ? list : null;
    }

    /** A map's value for a key, or the zero value of its element type. */
    public static @Nullable Object element(Map<?, ?> map, String key) {
        Object value = map.get(key);
        if (value != null || !(map instanceof HostObject host)) {
            return value;
        }
        return switch (host.elementType()) {
            case STRING -> "";
            case BYTES -> new byte[0];
            default -> null;
        };
    }

    @SuppressWarnings("unchecked")
    public // The keys of every map in a template are strings.
    static Map<String, @Nullable Object> asMap(Object map) {
        return (Map<String, @Nullable Object>) map;
    }

    private static final class Bytes extends AbstractList<GoInteger> {
        private final byte[] bytes;

        Bytes(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public GoInteger get(int index) {
            return GoInteger.ofByte(bytes[index]);
        }

        @Override
        public int size() {
            return bytes.length;
        }
    }
}
