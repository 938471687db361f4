package io.jenkins.plugins.berth.engine.template.internal.value;

import io.jenkins.plugins.berth.engine.template.HostObject;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A certificate and its private key, both as PEM: what {@code genCA} and its kin return. Many charts ask for one in
 * every template and read it only if TLS is on, so one that needs a new RSA key is made when it is first read.
 */
public final class Certificate implements HostObject {
    public static final String TYPE = "sprig.certificate";

    /** Whether this is an authority of our own making, with which signing cannot fail. */
    public final boolean isGeneratedAuthority;

    private final Supplier<Pems> source;
    private @Nullable Pems pems;

    public record Pems(String cert, String key) {
        @Override
        public String toString() {
            return TYPE;
        }
    }

    private Certificate(Supplier<Pems> source, boolean isGeneratedAuthority) {
        this.source = source;
        this.isGeneratedAuthority = isGeneratedAuthority;
    }

    public static Certificate of(Pems pems) {
        return new Certificate(() -> pems, false);
    }

    public static Certificate deferred(Supplier<Pems> source) {
        return new Certificate(source, false);
    }

    public static Certificate deferredAuthority(Supplier<Pems> source) {
        return new Certificate(source, true);
    }

    public Pems pems() {
        if (pems == null) {
            pems = source.get();
        }
        return pems;
    }

    @Override
    public String typeName() {
        return TYPE;
    }

    @Override
    public Map<String, @Nullable Object> fields() {
        return new TreeMap<>(Map.of("Cert", pems().cert, "Key", pems().key));
    }
}
