package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** What a chart renders to. Immutable. */
public final class RenderedChart {
    private final Chart chart;
    private final String notes;
    private final List<Manifest> documents = new ArrayList<>();
    private final List<Hook> hooks = new ArrayList<>();

    /** @param outputs the text of each template but the notes, by path */
    RenderedChart(Chart chart, SortedMap<String, String> outputs, String notes, Events events) {
        this.chart = chart;
        this.notes = notes;
        List<Manifest> all = new ArrayList<>();
        for (Map.Entry<String, String> output :
                PostRendering.apply(chart.postRenderers(), outputs).entrySet()) {
            for (Documents.Document document : Documents.split(output.getValue())) {
                all.add(read(output.getKey(), output.getValue(), document));
            }
        }
        for (Manifest manifest : KindOrder.INSTALL.sort(all)) {
            if (manifest.annotations().containsKey(Hook.ANNOTATION)) {
                Optional<Hook> hook = Hook.of(manifest, events);
                if (hook.isPresent()) {
                    hooks.add(hook.get());
                }
            } else {
                documents.add(manifest);
            }
        }
    }

    static Manifest read(String source, String output, Documents.Document document) {
        try {
            return Manifest.within(output, document, source, source + " as rendered");
        } catch (BerthException invalid) {
            throw new InvalidManifestException(invalid.getMessage(), Manifest.withHeader(source, output));
        }
    }

    /** The chart as Helm stores it with a release: without disabled dependencies, and with imported values. */
    public Chart chart() {
        return chart;
    }

    /** The objects of the release, in install order. */
    public List<Manifest> manifests() {
        List<Manifest> manifests = new ArrayList<>();
        for (Manifest document : documents) {
            if (!document.isEmpty()) {
                manifests.add(document);
            }
        }
        return List.copyOf(manifests);
    }

    /** The release's manifest as Helm stores it, with the documents that hold only comments. */
    public String manifestText() {
        StringBuilder text = new StringBuilder();
        for (Manifest document : documents) {
            text.append(Manifest.withHeader(document.source(), document.text()));
        }
        return text.toString();
    }

    List<Manifest> documents() {
        return documents;
    }

    /** In the install order of their kinds, not yet by weight. */
    public List<Hook> hooks() {
        return List.copyOf(hooks);
    }

    /** The files in crds/ of the chart and its enabled subcharts, each named by its whole path. */
    List<ChartFile> crdFiles() {
        return chart.crdFiles(chart.name());
    }

    /** The rendered NOTES.txt, or nothing. */
    public String notes() {
        return notes;
    }
}
