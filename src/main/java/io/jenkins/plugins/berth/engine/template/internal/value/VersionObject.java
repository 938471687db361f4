package io.jenkins.plugins.berth.engine.template.internal.value;

import io.jenkins.plugins.berth.engine.semver.Version;
import org.jspecify.annotations.Nullable;

/** What {@code semver} returns. */
public record VersionObject(Version version, String typeName) implements BuiltinObject {
    public static final String POINTER_TYPE = "*semver.Version";

    @Override
    public @Nullable String parameters(String method) {
        return switch (method) {
            case "Major",
                    "Minor",
                    "Patch",
                    "Prerelease",
                    "Metadata",
                    "String",
                    "IncMajor",
                    "IncMinor",
                    "IncPatch",
                    "Original" -> "";
            case "SetPrerelease", "SetMetadata" -> "string";
            case "Compare", "Equal", "LessThan", "LessThanEqual", "GreaterThan", "GreaterThanEqual" -> "version";
            default -> null;
        };
    }

    @Override
    public Object invoke(String method, MethodCall call) {
        long major = version.major();
        long minor = version.minor();
        long patch = version.patch();
        return switch (method) {
            case "Major" -> new GoInteger("uint64", major);
            case "Minor" -> new GoInteger("uint64", minor);
            case "Patch" -> new GoInteger("uint64", patch);
            case "Prerelease" -> version.prerelease();
            case "Metadata" -> version.metadata();
            case "Original" -> version.original();
            case "String" -> text();
            case "IncMajor" -> derived(major + 1, 0, 0, "");
            case "IncMinor" -> derived(major, minor + 1, 0, "");
            case "IncPatch" -> derived(major, minor, version.prerelease().isEmpty() ? patch + 1 : patch, "");
            case "SetPrerelease" -> derived(major, minor, patch, suffix(call.string(0), version.metadata()));
            case "SetMetadata" -> derived(major, minor, patch, suffix(version.prerelease(), call.string(0)));
            default -> compare(method, version.compareTo(((VersionObject) call.present(0)).version));
        };
    }

    private static Object compare(String method, int order) {
        return switch (method) {
            case "Equal" -> order == 0;
            case "LessThan" -> order < 0;
            case "LessThanEqual" -> order <= 0;
            case "GreaterThan" -> order > 0;
            case "GreaterThanEqual" -> order >= 0;
            default -> order;
        };
    }

    private static String suffix(String prerelease, String metadata) {
        return (prerelease.isEmpty() ? "" : "-" + prerelease) + (metadata.isEmpty() ? "" : "+" + metadata);
    }

    private VersionObject derived(long major, long minor, long patch, String suffix) {
        String prefix = version.original().startsWith("v") ? "v" : "";
        return new VersionObject(Version.parse(prefix + major + '.' + minor + '.' + patch + suffix), "semver.Version");
    }

    @Override
    public String text() {
        return version.toString();
    }

    @Override
    public Object data() {
        return text();
    }
}
