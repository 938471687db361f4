package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.template.HostObject;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Go struct for Helmfile's templates. Its methods take no arguments, so they are fields too. */
final class Struct implements HostObject {
    private final String type;
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    Struct(String type) {
        this.type = type;
    }

    Struct with(String name, @Nullable Object value) {
        fields.put(name, value);
        return this;
    }

    @Override
    public String typeName() {
        return type;
    }

    @Override
    public Map<String, @Nullable Object> fields() {
        return fields;
    }
}
