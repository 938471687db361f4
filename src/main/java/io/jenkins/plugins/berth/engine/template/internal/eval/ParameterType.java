package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.template.internal.value.Certificate;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.NoValue;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedList;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedMap;
import io.jenkins.plugins.berth.engine.template.internal.value.VersionObject;
import io.jenkins.plugins.berth.engine.template.internal.value.time.DurationObject;
import io.jenkins.plugins.berth.engine.template.internal.value.time.GoTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Go types that parameters have, and which values each takes. */
enum ParameterType {
    ANY(GoTypes.ANY),
    STRING(GoTypes.STRING),
    INT("int"),
    UINT32("uint32"),
    FLOAT("float64"),
    BOOL("bool"),
    MAP(GoTypes.MAP),
    LIST(GoTypes.LIST),
    TIME(GoTime.TYPE),
    DURATION(DurationObject.TYPE),
    CERTIFICATE(Certificate.TYPE),
    VERSION(VersionObject.POINTER_TYPE);

    private final String goName;

    ParameterType(String goName) {
        this.goName = goName;
    }

    @Nullable
    Object check(@Nullable Object value, Frame frame, int offset) {
        if (this == ANY) {
            return NoValue.toNull(value);
        }
        if (value == NoValue.INSTANCE) {
            if (this == MAP || this == LIST) {
                return this == MAP ? TypedMap.nil() : TypedList.nil(GoTypes.ANY);
            }
            throw frame.source.error(offset, "invalid value; expected " + goName + ", got nil");
        }
        if (value == null || !accepts(value)) {
            String actual = value == null ? "nil" : GoTypes.name(value);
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
                    && GoTypes.elementType(value).equals(GoTypes.ANY);
        }
        return GoTypes.name(value).equals(goName);
    }
}
