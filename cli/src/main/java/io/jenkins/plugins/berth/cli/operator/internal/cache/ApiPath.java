package io.jenkins.plugins.berth.cli.operator.internal.cache;

import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a request's path points at. A part that it lacks is the empty string. */
public record ApiPath(String apiVersion, String namespace, String plural, String name, String subresource) {
    private static final Pattern SHAPE = Pattern.compile("/(?:api/(?<core>[^/]+)|apis/(?<grouped>[^/]+/[^/]+))"
            // These two belong to the Namespace itself, and are not kinds inside it.
            + "(?:/namespaces/(?<namespace>[^/]+)(?!/(?:status|finalize)$)(?=/))?"
            + "/(?<plural>[^/]+)(?:/(?<name>[^/]+))?(?:/(?<subresource>.+))?/?");

    public static Optional<ApiPath> of(String path) {
        Matcher parts = SHAPE.matcher(path);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Optional.of(new ApiPath(
                part(parts, "core") + part(parts, "grouped"),
                part(parts, "namespace"),
                part(parts, "plural"),
                part(parts, "name"),
                part(parts, "subresource")));
    }

    /** The same for every version in which the objects are served. */
    public String collection() {
        return plural + "." + Kind.of(apiVersion, "").group();
    }

    private static String part(Matcher parts, String group) {
        return Objects.requireNonNullElse(parts.group(group), "");
    }
}
