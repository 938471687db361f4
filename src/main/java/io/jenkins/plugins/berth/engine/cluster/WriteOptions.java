package io.jenkins.plugins.berth.engine.cluster;

import java.util.Map;
import java.util.TreeMap;

/** How an object is created, updated, patched or applied. Immutable. */
public final class WriteOptions {
    /** Writes as the field manager {@code berth}. */
    public static final WriteOptions DEFAULT = by("berth");

    private final Map<String, String> parameters;
    private final String subresource;

    private WriteOptions(Map<String, String> parameters, String subresource) {
        this.parameters = parameters;
        this.subresource = subresource;
    }

    public static WriteOptions by(String fieldManager) {
        return new WriteOptions(Map.of("fieldManager", fieldManager), "");
    }

    /** An apply takes over fields that other managers own. Other writes ignore this. */
    public WriteOptions forced() {
        return with("force", "true");
    }

    /** The server checks the write and answers as usual, but stores nothing. */
    public WriteOptions dryRun() {
        return with("dryRun", "All");
    }

    /** What the server does about unknown fields: {@code Strict}, {@code Warn} (its default) or {@code Ignore}. */
    public WriteOptions fieldValidation(String directive) {
        return with("fieldValidation", directive);
    }

    public WriteOptions status() {
        return new WriteOptions(parameters, "status");
    }

    Map<String, String> parameters() {
        return parameters;
    }

    String pathSuffix() {
        return subresource.isEmpty() ? "" : "/" + subresource;
    }

    private WriteOptions with(String name, String value) {
        Map<String, String> extended = new TreeMap<>(parameters);
        extended.put(name, value);
        return new WriteOptions(extended, subresource);
    }
}
