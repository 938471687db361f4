package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value of a named Go type, with fields and methods. One that also implements {@code Map<String, Object>} or
 * {@code List<Object>} is a named map or slice; any other is a struct, or a pointer to one if its type name starts
 * with a star.
 */
public interface HostObject {
    /** What {@code typeOf} prints, such as {@code *common.Capabilities}. */
    String typeName();

    /** For a map or slice, the Go type of its elements. */
    default String elementType() {
        return GoTypes.ANY;
    }

    /** For a map of {@code any}, a new empty one of the same type, for {@code deepCopy} to fill. */
    default Map<String, @Nullable Object> emptyCopy() {
        return new LinkedHashMap<>();
    }

    /** For a struct, its fields in the order of their declaration. */
    default Map<String, @Nullable Object> fields() {
        return Map.of();
    }

    /**
     * The parameter types of a method, such as {@code "string, int"} or {@code ""}; null if there is no such method.
     * Method names start with a capital. {@link Renderer.Builder#function} lists the types.
     */
    default @Nullable String parameters(String method) {
        return null;
    }

    /** Runs a method whose arguments have been checked against {@link #parameters}. */
    default @Nullable Object invoke(String method, Call call) {
        throw new IllegalArgumentException(method);
    }

    /** What the type's {@code String()} method returns, if it has one: printing uses it. */
    default @Nullable String text() {
        return null;
    }

    /** What an action prints. Go calls a {@code String()} with a pointer receiver there, but not inside a function. */
    default @Nullable String textOfAction() {
        return null;
    }

    /** For a struct, what {@code toYaml} and {@code toJson} see. */
    default Object data() {
        return fields();
    }
}
