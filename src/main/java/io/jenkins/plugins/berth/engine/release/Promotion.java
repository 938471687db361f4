package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.values.ValuePath;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.Serializable;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a release runs, found fit to be deployed elsewhere: its chart, by digest, and the values to carry along. It
 * becomes an ordinary chart and request, which are planned and applied like any other. It may hold secrets.
 */
public final class Promotion {
    /**
     * What to promote, and on which conditions.
     *
     * @param cluster what the user calls the source's cluster, for the record; may be empty
     * @param carry the paths of the values to take along, written as in {@code --set}
     * @param soak how long the source's revision must have been there
     */
    public record Source(ReleaseId release, String cluster, List<String> carry, Duration soak) implements Serializable {
        public Source {
            carry = List.copyOf(carry);
            carry.forEach(ValuePath::parse);
            if (soak.isNegative()) {
                throw new BerthException("the soak time must not be negative");
            }
        }
    }

    private final Source source;
    private final URI server;
    private final ReleaseRecord record;

    private Promotion(Source source, URI server, ReleaseRecord record) {
        this.source = source;
        this.server = server;
        this.record = record;
    }

    /** Reads the source, and throws unless it is deployed, ready, old enough and has failed no test. */
    public static Promotion of(Source source, Cluster cluster, Clock clock) {
        Releases releases = new Releases(cluster, Events.NONE);
        Promotion promotion = new Promotion(source, cluster.server(), releases.get(source.release(), 0));
        promotion.checkRecord(clock);
        promotion.checkReady(
                releases.status(source.release(), promotion.revision().number()));
        return promotion;
    }

    public Revision revision() {
        return record.revision();
    }

    /** Such as {@code staging/shop revision 7 in eu-test}. */
    public String origin() {
        return source.release() + " revision " + revision().number()
                + (source.cluster().isEmpty() ? "" : " in " + source.cluster());
    }

    /** Where the source's chart can be loaded from, pinned to its digest if it is in a registry. Throws for a local one. */
    public String chartReference() {
        RevisionContents contents = revision().contents();
        if (contents.chartReference().isEmpty()) {
            throw new BerthException(Failure.of(
                            Failure.Reason.OTHER,
                            refusal("its chart came from the local path " + contents.chartSource()
                                    + ", not from a repository"))
                    .remediedBy(Remedy.of("give the same chart with {}", UserOption.CHART)));
        }
        return contents.chartReference();
    }

    /** Returns the chart, or throws unless it has the content that the source runs. */
    public Chart checked(Chart chart) {
        String expected = revision().contents().contentDigest();
        String digest = ChartPackage.contentDigest(chart);
        if (!digest.equals(expected)) {
            throw new BerthException(
                    refusal("it runs a chart with the content digest " + expected + ", but this one has " + digest));
        }
        return chart;
    }

    /**
     * The target's request with the carried values over its own. A request that has no values keeps those that the
     * target has, as an upgrade does.
     */
    public DeployRequest applyTo(DeployRequest own, Cluster target) {
        if (target.server().equals(server) && own.release.equals(source.release())) {
            throw new BerthException(refusal("it is the target too"));
        }
        DeployRequest.Builder request = own.toBuilder().installIfMissing(true).promotedFrom(origin());
        Map<String, Object> values = own.values;
        if (own.previousValues == DeployRequest.PreviousValues.KEEP_IF_NONE_GIVEN
                && values.isEmpty()
                && own.secretValues.isEmpty()) {
            Optional<ReleaseRecord> present = present(new Releases(target, Events.NONE), own.release);
            values = present.map(ReleaseRecord::values).orElse(values);
            present.ifPresent(kept -> kept.secretPaths().forEach(request::secretPath));
        }
        Map<String, Object> all = record.allValues();
        for (String text : source.carry()) {
            ValuePath path = ValuePath.parse(text);
            values = Tree.of(placed(values, path, 0, path.in(all).value())).map();
            secretsAt(path).forEach(request::secretPath);
        }
        return request.values(values).build();
    }

    private void checkRecord(Clock clock) {
        Revision revision = revision();
        if (revision.status() != RevisionStatus.DEPLOYED) {
            throw new BerthException(refusal("it is " + revision.status() + ", not deployed"));
        }
        if (revision.contents().tests() == RevisionContents.Tests.FAILED) {
            throw new BerthException(refusal("its tests failed"));
        }
        if (revision.contents().contentDigest().isEmpty()) {
            throw new BerthException(
                    refusal("it has no record of its chart's digest, since Helm or an earlier Berth made it;"
                            + " deploy it with this Berth first"));
        }
        Duration age = Duration.between(revision.updated(), clock.instant());
        if (!source.soak().isZero() && age.compareTo(source.soak()) < 0) {
            throw new BerthException(refusal("it is " + words(age.truncatedTo(ChronoUnit.SECONDS))
                    + " old, and must soak for " + words(source.soak())));
        }
        Map<String, Object> all = record.allValues();
        for (String path : source.carry()) {
            if (!ValuePath.parse(path).in(all).exists()) {
                throw new BerthException(refusal("it has no value " + path + " to carry"));
            }
        }
    }

    private void checkReady(ReleaseStatus status) {
        List<Failure> unready = status.objects().stream()
                .filter(object -> object.state() != ObjectStatus.State.READY)
                .map(object -> Failure.of(
                                Failure.Reason.NOT_READY,
                                object.object() + " ("
                                        + (object.detail().isEmpty()
                                                ? object.state().name().toLowerCase(Locale.ROOT)
                                                : object.detail())
                                        + ")")
                        .concerning(object.object()))
                .toList();
        if (!unready.isEmpty()) {
            throw new BerthException(Failure.ofAll(
                    unready,
                    refusal("it is not ready: "
                            + unready.stream().map(Failure::problem).collect(Collectors.joining(", ")))));
        }
    }

    /** The source's secret paths that lie within the carried one, or that one if it lies within them. */
    private List<String> secretsAt(ValuePath carried) {
        List<String> secret = new ArrayList<>();
        for (String text : record.secretPaths()) {
            List<Object> steps = ValuePath.parse(text).steps();
            int shared = Math.min(steps.size(), carried.steps().size());
            if (steps.subList(0, shared).equals(carried.steps().subList(0, shared))) {
                secret.add(steps.size() > shared ? text : carried.toString());
            }
        }
        return secret;
    }

    private static Optional<ReleaseRecord> present(Releases target, ReleaseId release) {
        try {
            List<Revision> history = target.history(release, 0);
            Revision latest = history.get(history.size() - 1);
            Revision base = history.stream()
                    .filter(revision -> revision.status() == RevisionStatus.DEPLOYED)
                    .reduce((earlier, later) -> later)
                    .orElse(latest);
            return latest.status() == RevisionStatus.UNINSTALLED
                    ? Optional.empty()
                    : Optional.of(target.get(release, base.number()));
        } catch (ReleaseNotFoundException e) {
            return Optional.empty();
        }
    }

    /** A copy of the node in which the value replaces whatever was at the rest of the path. */
    private static @Nullable Object placed(@Nullable Object node, ValuePath path, int depth, @Nullable Object value) {
        if (depth == path.steps().size()) {
            return value;
        }
        Object step = path.steps().get(depth);
        if (step instanceof Integer index) {
            List<@Nullable Object> list = new ArrayList<>(Tree.of(node).list());
            if (index >= list.size()) {
                throw new BerthException(
                        "cannot carry " + path + ": the target's own values have no such item; carry the whole list");
            }
            list.set(index, placed(list.get(index), path, depth + 1, value));
            return list;
        }
        Map<String, @Nullable Object> map = new LinkedHashMap<>(Tree.of(node).map());
        map.put(step.toString(), placed(map.get(step.toString()), path, depth + 1, value));
        return map;
    }

    /** Such as {@code 1h30m}. */
    private static String words(Duration time) {
        return time.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
    }

    private String refusal(String why) {
        return "cannot promote " + origin() + ": " + why;
    }
}
