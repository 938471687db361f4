package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartRenderer;
import io.jenkins.plugins.berth.engine.chart.ClusterLookup;
import io.jenkins.plugins.berth.engine.chart.RenderRequest;
import io.jenkins.plugins.berth.engine.chart.RenderedChart;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Renders a chart, and if its values have secrets, renders it again with stand-ins for them. What differs depends on a
 * secret, whatever functions the chart has put it through.
 */
public final class SecretTracer {
    private static final Pattern TEMPLATE_ERROR = Pattern.compile("\\S+:\\d+:\\d+: (error calling \\w+: )?");

    private final Mask mask;
    private final Chart chart;
    private final Map<String, Object> config;
    private final SecretValues secrets;
    private final List<String> names;
    private @Nullable PublicWords words;

    /** A render, and what its record is to say of the secrets in it. */
    public record Traced(RenderedChart rendered, SecretMarks marks) {}

    /** The user's values are secret at and below the paths, and wherever the mask knows them to be. */
    public SecretTracer(
            Mask mask, ReleaseId release, Chart chart, Map<String, Object> config, Collection<String> paths) {
        this.mask = mask;
        this.chart = chart;
        this.config = config;
        names = List.of(release.name(), release.namespace());
        secrets = mask.secretsAmong(config, chart, paths);
    }

    /** The request must be complete, with this chart, these values and this lookup. It is changed. */
    public Traced render(RenderRequest.Builder request, ClusterLookup lookup, Events events) {
        RenderRequest real = request.build();
        if (secrets.isEmpty()) {
            return new Traced(ChartRenderer.render(real, events), mask.marksOf(secrets, null));
        }
        RenderRequest withStandIns = request.values(secrets.withStandIns(config))
                .lookup(StandIns.over(lookup))
                .skipSchemaValidation(true)
                .build();
        Attempt attempt = Attempt.of(real);
        Attempt other = Attempt.of(withStandIns);
        hideDifferences(attempt.warnings, other.warnings);
        attempt.warnings.forEach(events::warning);
        if (attempt.rendered == null) {
            BerthException failure = Objects.requireNonNull(attempt.failure);
            hideInError(failure.getMessage(), other.failure == null ? "" : other.failure.getMessage());
            throw failure;
        }
        RenderedText witness =
                other.rendered == null ? new RenderedText(List.of(), "") : RenderedText.of(other.rendered);
        SecretLines lines = SecretLines.compare(RenderedText.of(attempt.rendered), witness, () -> words(witness));
        return new Traced(attempt.rendered, mask.marksOf(secrets, lines.stored()));
    }

    /** A chart can put anything into {@code fail}, and functions quote their arguments. */
    private void hideInError(String message, String otherMessage) {
        Matcher heading = TEMPLATE_ERROR.matcher(message);
        if (!heading.lookingAt()) {
            return;
        }
        if (otherMessage.startsWith(heading.group())) {
            hideDifferences(Places.linesOf(message), Places.linesOf(otherMessage));
            return;
        }
        PublicWords known = words(new RenderedText(List.of(), "")).add(heading.group());
        Places.linesOf(message).stream()
                .filter(line -> !line.startsWith("  called from "))
                .forEach(line -> known.strangeIn(line).ifPresent(span -> mask.hide(line, span)));
    }

    private void hideDifferences(List<String> lines, List<String> otherLines) {
        NavigableSet<String> counterparts = new TreeSet<>(otherLines);
        lines.forEach(counterparts::remove);
        lines.stream()
                .filter(line -> !counterparts.isEmpty() && !otherLines.contains(line))
                .forEach(line -> mask.hide(line, Span.apartFrom(line, counterparts)));
    }

    private PublicWords words(RenderedText witness) {
        if (words == null) {
            words = new PublicWords(secrets)
                    .addChart(chart)
                    .add(secrets.hiddenIn(chart.values()))
                    .add(secrets.hiddenIn(config))
                    .add(names)
                    .add(witness.lines().values());
        }
        return words;
    }

    /** A render whose warnings and failure are held back until it is known what they give away. */
    private record Attempt(@Nullable RenderedChart rendered, @Nullable BerthException failure, List<String> warnings) {
        static Attempt of(RenderRequest request) {
            List<String> warnings = new ArrayList<>();
            Events held = new Events() {
                @Override
                public void progress(String message) {}

                @Override
                public void warning(String message) {
                    warnings.add(message);
                }
            };
            try {
                return new Attempt(ChartRenderer.render(request, held), null, warnings);
            } catch (CancelledException e) {
                throw e;
            } catch (BerthException e) {
                return new Attempt(null, e, warnings);
            }
        }
    }
}
