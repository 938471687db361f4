package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says what the server's refusal of an object means, and what to do about it. */
public final class Rejections {
    private static final int FIELDS_NAMED = 8;
    private static final Pattern CONFLICT =
            Pattern.compile("(?m)(?:^\\s+|: )(\\.[^\\n]*?): conflict with \"([^\"\\n]*)\"");
    private static final String FIELD =
            "([\\w.\\[\\]-]+): (?:Invalid value|Forbidden|Required value|Unsupported value|Duplicate value)";
    private static final Pattern CAUSE = Pattern.compile("(?s)(?::|\\n ) " + FIELD + ".*?(?=\\n  " + FIELD + "|\\z)");
    private static final Pattern IMMUTABLE = Pattern.compile(
            "immutable|updates to statefulset spec|may not change|cannot change roleRef|updates to \\w+ are forbidden");
    private static final Pattern QUOTED_OBJECT = Pattern.compile("Invalid value: [\\w.*\\[\\]]*\\{.*[}\\]](?=: )");
    // The server blames the whole spec of a StatefulSet or a Pod, though these may change.
    private static final Pattern MUTABLE_IN_SPEC = Pattern.compile(
            "spec\\.(replicas|ordinals|template|updateStrategy"
                    + "|revisionHistoryLimit|persistentVolumeClaimRetentionPolicy|minReadySeconds|\\w*[cC]ontainers\\[[^]]*]\\.image)\\b.*");

    private Rejections() {}

    /** A field, such as {@code .spec.replicas}, that another manager has set to another value. */
    public record Conflict(String field, String manager) {}

    public static List<Conflict> conflictsIn(ApiException refusal) {
        return !refusal.isConflict()
                ? List.of()
                : CONFLICT.matcher(refusal.getMessage())
                        .results()
                        .map(found -> new Conflict(found.group(1), found.group(2)))
                        .toList();
    }

    /** The same refusal with only these conflicts, in an order that does not change from one answer to the next. */
    public static ApiException narrowedTo(List<Conflict> conflicts, ObjectId id, ApiException refusal) {
        String separator = conflicts.size() == 1 ? " " : "\n  ";
        return refusal.with(refusal.failure()
                .describedAs("cannot apply " + id + ":"
                        + conflicts.stream()
                                .map(conflict ->
                                        separator + conflict.field() + ": conflict with \"" + conflict.manager() + "\"")
                                .sorted()
                                .collect(Collectors.joining())));
    }

    public static boolean isOfImmutableField(ApiException refusal) {
        return refusal.code() == 422 && IMMUTABLE.matcher(refusal.getMessage()).find();
    }

    /** The live object is empty if there is none. */
    public static BerthException explained(ReleaseObject object, Map<String, Object> live, ApiException refusal) {
        if (isOfImmutableField(refusal) && !live.isEmpty()) {
            return new BerthException(immutable(object, live, refusal.failure().problem()));
        }
        Failure failure = refusal.failure()
                .describedAs(object.source() + ": "
                        + QUOTED_OBJECT.matcher(refusal.failure().problem()).replaceAll("Invalid value"))
                .concerning(object.id());
        if (!conflictsIn(refusal).isEmpty()) {
            failure = failure.remediedBy(Remedy.of(
                    "somebody else has set these fields: leave them out of the chart, or take them with {}",
                    UserOption.FORCE_CONFLICTS));
        } else if (failure.problem().contains("duplicate entries for key")) {
            failure = failure.remediedBy(
                    Remedy.of("list each only once, or apply as Helm 3 does with {}", UserOption.CLIENT_SIDE));
        }
        return new BerthException(failure);
    }

    private static Failure immutable(ReleaseObject object, Map<String, Object> live, String message) {
        List<String> differing = new FlatFields(StoredForm.of(object.id(), object.body(), live))
                .unmetBy(new FlatFields(live)).stream().map(FieldChange::path).toList();
        Set<String> fields = new LinkedHashSet<>();
        StringBuilder others = new StringBuilder();
        CAUSE.matcher(message).results().forEach(cause -> {
            if (IMMUTABLE.matcher(cause.group()).find()) {
                fields.addAll(within(cause.group(1), differing));
            } else {
                others.append("\n  ")
                        .append(QUOTED_OBJECT
                                .matcher(cause.group().substring(2).strip())
                                .replaceAll("Invalid value"));
            }
        });
        String named = fields.isEmpty()
                ? "a field that differs"
                : fields.stream().limit(FIELDS_NAMED).collect(Collectors.joining(", "))
                        + (fields.size() > FIELDS_NAMED ? " and " + (fields.size() - FIELDS_NAMED) + " more" : "");
        return Failure.of(
                        Failure.Reason.IMMUTABLE,
                        object.source() + ": " + object.id() + " exists, and these of its fields are immutable: "
                                + named + others)
                .concerning(object.id())
                .remediedBy(Remedy.of(advice(object.id())));
    }

    private static List<String> within(String field, List<String> paths) {
        String stem = field.replaceFirst("\\[.*", "");
        List<String> found = paths.stream()
                .filter(path -> path.equals(stem) || path.startsWith(stem + ".") || path.startsWith(stem + "["))
                .filter(path ->
                        !stem.equals("spec") || !MUTABLE_IN_SPEC.matcher(path).matches())
                .toList();
        return found.isEmpty() ? List.of(field) : found;
    }

    private static String advice(ObjectId id) {
        if (Kind.runsOnce(id)) {
            return "make it a hook, give it a new name whenever it changes, or delete it first";
        }
        if (Kind.CLAIM.is(id) || Kind.VOLUME.is(id)) {
            return "keep the old value, or give it a new name and move its data";
        }
        return Kind.STATEFUL_SET.is(id)
                ? "keep the old value, or first delete the StatefulSet and orphan its pods, which it takes back"
                : "keep the old value, give the object a new name, or delete it first";
    }
}
