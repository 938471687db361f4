package io.jenkins.plugins.berth.engine.template;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A certificate and its private key, both as PEM: what {@code genCA} and its kin return. */
record Certificate(String cert, String key) implements HostObject {
    static final String TYPE = "sprig.certificate";

    @Override
    public String typeName() {
        return TYPE;
    }

    @Override
    public Map<String, @Nullable Object> fields() {
        return new TreeMap<>(Map.of("Cert", cert, "Key", key));
    }

    @Override
    public String toString() {
        return TYPE;
    }
}
