package io.jenkins.plugins.berth.engine.template;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Go types that parameters have, and which values each takes. */
enum Parameter {
    ANY(Types.ANY),
    STRING(Types.STRING),
    INT("int"),
    UINT32("uint32"),
    FLOAT("float64"),
    BOOL("bool"),
    MAP(Types.MAP),
    LIST(Types.LIST),
    TIME(GoTime.TYPE),
    DURATION(DurationObject.TYPE),
    CERTIFICATE(Certificate.TYPE),
    VERSION(VersionObject.POINTER_TYPE);

    private final String goName;

    Parameter(String goName) {
        this.goName = goName;
    }

    @Nullable
    Object check(@Nullable Object value, Frame frame, int offset) {
        if (this == ANY) {
            return NoValue.toNull(value);
        }
        if (value == NoValue.INSTANCE) {
            if (this == MAP || this == LIST) {
                return this == MAP ? TypedMap.nil() : TypedList.nil(Types.ANY);
            }
            throw frame.source.error(offset, "invalid value; expected " + goName + ", got nil");
        }
        if (value == null || !accepts(value)) {
            String actual = value == null ? "nil" : Types.name(value);
            throw frame.source.error(offset, "wrong type for value; expected " + goName + "; got " + actual);
        }
        return value;
    }

    private boolean accepts(Object value) {
        if (this == STRING) {
            return value instanceof String;
        }
        if (this == MAP || this == LIST) {
            return (this == MAP ? value instanceof Map : value instanceof List)
                    && Types.elementType(value).equals(Types.ANY);
        }
        return Types.name(value).equals(goName);
    }
}
