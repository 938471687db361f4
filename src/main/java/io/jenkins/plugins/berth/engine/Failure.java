package io.jenkins.plugins.berth.engine;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Why something failed, which objects that concerns and what to do about it. Each face words it for itself. */
public final class Failure implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The kind of a failure, for a caller to act on. Later versions may add more. */
    public enum Reason {
        /** Bad input, and whatever has no reason of its own. */
        OTHER,
        CANCELLED,
        /** The API server gave no answer. */
        UNREACHABLE,
        /** The credentials are wrong, or lack a permission. */
        DENIED,
        NOT_FOUND,
        /** The API server refused an object. */
        REJECTED,
        /** Somebody else has changed the object, or manages some of its fields. */
        CONFLICT,
        /** A field cannot change once it is set. */
        IMMUTABLE,
        /** A name or an object is taken already. */
        IN_USE,
        /** Another operation holds the release. */
        BUSY,
        LEASE_LOST,
        HOOK_FAILED,
        NOT_READY,
        /** What would be applied is not what was approved. */
        STALE_PLAN,
        UNREADABLE_RECORD
    }

    private final Reason reason;
    private final String problem;
    private final String[] objects;
    private final Remedy[] remedies;

    private Failure(Reason reason, String problem, Stream<String> objects, Stream<Remedy> remedies) {
        this.reason = reason;
        this.problem = problem;
        this.objects = objects.distinct().toArray(String[]::new);
        this.remedies = remedies.distinct().toArray(Remedy[]::new);
    }

    /** The problem says what failed and where, and names no option. */
    public static Failure of(Reason reason, String problem) {
        return new Failure(reason, problem, Stream.empty(), Stream.empty());
    }

    /** Several failures under one description. They keep their reason only if they share it. */
    public static Failure ofAll(List<Failure> failures, String problem) {
        List<Reason> reasons = failures.stream().map(Failure::reason).distinct().toList();
        return new Failure(
                reasons.size() == 1 ? reasons.get(0) : Reason.OTHER,
                problem,
                failures.stream().flatMap(failure -> Stream.of(failure.objects)),
                failures.stream().flatMap(failure -> Stream.of(failure.remedies)));
    }

    public Reason reason() {
        return reason;
    }

    public String problem() {
        return problem;
    }

    /** Such as {@code Deployment prod/shop}. */
    public List<String> objects() {
        return List.of(objects);
    }

    public List<Remedy> remedies() {
        return List.of(remedies);
    }

    public Failure concerning(Object object) {
        return new Failure(
                reason, problem, Stream.concat(Stream.of(objects), Stream.of(object.toString())), Stream.of(remedies));
    }

    public Failure remediedBy(Remedy remedy) {
        return remediedBy(List.of(remedy));
    }

    public Failure remediedBy(List<Remedy> more) {
        return new Failure(reason, problem, Stream.of(objects), Stream.concat(Stream.of(remedies), more.stream()));
    }

    /** The same failure in other words, such as with the file that it came from. */
    public Failure describedAs(String newProblem) {
        return new Failure(reason, newProblem, Stream.of(objects), Stream.of(remedies));
    }

    /** Passes all of the user's text through the mask. */
    public Failure masked(UnaryOperator<String> mask) {
        return new Failure(reason, mask.apply(problem), Stream.of(objects).map(mask), Stream.of(remedies));
    }

    /** The problem with its remedies. */
    public String wordedFor(Face face) {
        String message = problem;
        for (Remedy remedy : remedies) {
            message = remedy.after(message, face);
        }
        return message;
    }
}
