package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.internal.Sha256;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.chart.web.WebResponse;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Uploads packages to an OCI registry, to ChartMuseum's API, or by PUT as Nexus and Artifactory take them. */
public final class ChartPublisher {
    private static final Pattern CHART_MUSEUM = Pattern.compile("(.*)/api((?:/[^/]+)*)/charts");

    /** What to do if the repository has the version already, with other content. */
    public enum IfDifferent {
        REFUSE,
        REPLACE
    }

    /**
     * Where a package is now.
     *
     * @param location {@code oci://host/name:tag}, or the archive's URL
     * @param digest that of the registry's manifest, or else that of the archive
     * @param uploaded false if the repository had this content already
     */
    public record Published(String name, String version, String location, String digest, boolean uploaded)
            implements Serializable {
        /** A reference to the chart that finds this content or fails. */
        public String reference() {
            return OciReference.isOci(location)
                    ? location + "@" + digest
                    : location + RemoteCharts.PIN + Sha256.hex(digest);
        }
    }

    private final String repository;
    private final RemoteCharts remote;

    /**
     * @param repository its reference is {@code oci://host/path}, a ChartMuseum's URL that ends in {@code /api/charts}
     *     or {@code /api/TENANT/charts}, or any other URL to put archives below
     */
    public ChartPublisher(
            ChartRequest repository, Path folder, Map<String, String> environment, ProgramRunner programs) {
        this.repository = repository.reference().replaceFirst("/+$", "");
        this.remote = new RemoteCharts(repository, folder, environment, programs, Events.NONE);
        if (!OciReference.isOci(this.repository) && !Urls.isHttp(this.repository)) {
            throw new BerthException(
                    "the repository " + Urls.shown(this.repository) + " must start with oci://, https:// or http://");
        }
    }

    /** Uploads the archive and its provenance file. Publishing the same again changes nothing. */
    public Published publish(ChartPackage archive, IfDifferent ifDifferent) {
        return OciReference.isOci(repository) ? toRegistry(archive, ifDifferent) : toUrl(archive, ifDifferent);
    }

    private Published toRegistry(ChartPackage archive, IfDifferent ifDifferent) {
        Chart chart = archive.chart();
        OciReference reference = OciReference.parse(repository + "/" + chart.name());
        String tag = chart.metadata().version().replace('+', '_');
        OciRegistry registry = remote.registryForUpload(reference);
        Optional<Download> kept = registry.tagged(tag).filter(present -> serves(present, archive, ifDifferent));
        String digest =
                kept.map(present -> present.origin().ociDigest()).orElseGet(() -> registry.upload(archive, tag));
        return new Published(chart.name(), chart.metadata().version(), reference + ":" + tag, digest, kept.isEmpty());
    }

    private Published toUrl(ChartPackage archive, IfDifferent ifDifferent) {
        Chart chart = archive.chart();
        Matcher museum = CHART_MUSEUM.matcher(repository);
        boolean isMuseum = museum.matches();
        URI url = Urls.parse(
                (isMuseum ? museum.group(1) + museum.group(2) + "/charts" : repository) + "/" + chart + ".tgz");
        Access allowed = remote.accessTo(url);
        Function<URI, WebResponse> get = each -> remote.web(allowed).get(each, allowed.authorization());
        WebResponse response = get.apply(url);
        // An account that may only write cannot see what it would replace.
        boolean nothingToKeep =
                response.status() == 404 || (response.status() != 200 && ifDifferent == IfDifferent.REPLACE);
        Optional<Download> present =
                nothingToKeep ? Optional.empty() : Optional.of(Download.at(url, response.body(), get));
        Optional<Download> kept = present.filter(each -> serves(each, archive, ifDifferent));
        if (kept.isEmpty()) {
            String force = ifDifferent == IfDifferent.REPLACE ? "?force=true" : "";
            if (present.filter(each -> each.archive().digest().equals(archive.digest()))
                    .isEmpty()) {
                upload(
                        isMuseum ? "POST" : "PUT",
                        isMuseum ? repository + force : url.toString(),
                        allowed,
                        archive.archive());
            }
            archive.provenance()
                    .ifPresent(text -> upload(
                            isMuseum ? "POST" : "PUT",
                            isMuseum ? repository.replaceFirst("charts$", "prov") + force : url + ".prov",
                            allowed,
                            text.getBytes(UTF_8)));
        }
        return new Published(
                chart.name(),
                chart.metadata().version(),
                Urls.shown(url),
                kept.map(Download::archive).orElse(archive).digest(),
                kept.isEmpty());
    }

    private void upload(String method, String url, Access allowed, byte[] content) {
        Map<String, String> headers = new HashMap<>(allowed.authorization());
        headers.put("Content-Type", "application/octet-stream");
        WebResponse response = remote.web(allowed).upload(method, Urls.parse(url), headers, content);
        if (method.equals("PUT") && (response.status() == 404 || response.status() == 405)) {
            throw new BerthException(Urls.shown(repository) + " takes no uploads by PUT (HTTP " + response.status()
                    + "); for a ChartMuseum, give the URL that ends in /api/charts");
        }
        response.accepted();
    }

    /** Whether what the repository has makes the upload needless. */
    private static boolean serves(Download present, ChartPackage archive, IfDifferent ifDifferent) {
        boolean signed = archive.provenance().isPresent();
        if (present.archive().digest().equals(archive.digest())) {
            // Two signatures of one archive differ by their times, so a new one replaces the old only on demand.
            return !signed
                    || (ifDifferent == IfDifferent.REFUSE
                            && present.provenance().get().isPresent());
        }
        if (ifDifferent == IfDifferent.REPLACE) {
            return false;
        }
        if (!signed
                && ChartPackage.contentDigest(present.chart()).equals(ChartPackage.contentDigest(archive.chart()))) {
            return true;
        }
        throw new BerthException(
                Failure.of(Failure.Reason.IN_USE, present.origin().source() + " exists already, with other content")
                        .remediedBy(Remedy.of(
                                "raise the chart's version, or replace this one with {}", UserOption.REPLACE_VERSION)));
    }
}
