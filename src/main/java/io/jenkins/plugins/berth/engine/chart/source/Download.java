package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartOrigin;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.chart.web.WebResponse;
import java.net.URI;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A chart's archive as a server gave it.
 *
 * @param provenance fetches the provenance file, if the server has one
 */
record Download(ChartPackage archive, ChartOrigin origin, Supplier<Optional<String>> provenance) {
    /** An archive at a URL has its provenance file beside it, and keeps the name that it is served under. */
    static Download at(URI url, byte[] content, Function<URI, WebResponse> get) {
        String shown = Urls.shown(url).replaceFirst("#.*", "");
        ChartPackage archive = ChartPackage.fromArchive(shown, content);
        String served = url.getPath().substring(url.getPath().lastIndexOf('/') + 1);
        return new Download(
                served.matches("\\w[\\w.+-]*\\.tgz") ? archive.named(served) : archive,
                new ChartOrigin(shown, ""),
                () -> {
                    WebResponse response = get.apply(Urls.parse(url.toString().replaceFirst("(?=[?#]|$)", ".prov")));
                    return response.status() == 404 ? Optional.empty() : Optional.of(response.text());
                });
    }

    Chart chart() {
        return archive.chart().withOrigin(origin);
    }

    ChartPackage withProvenance() {
        return provenance.get().map(archive::withProvenance).orElse(archive);
    }
}
