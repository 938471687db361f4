package io.jenkins.plugins.berth.engine.template.internal.value;

import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The arguments of a {@link BuiltinObject}'s method, already checked against its parameter types. */
public record MethodCall(List<@Nullable Object> arguments, Supplier<ZoneId> localZone) {
    public Object present(int index) {
        return Objects.requireNonNull(arguments.get(index));
    }

    public String string(int index) {
        return (String) present(index);
    }

    public long integer(int index) {
        return ((Number) present(index)).longValue();
    }
}
