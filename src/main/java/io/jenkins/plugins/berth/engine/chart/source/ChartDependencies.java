package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartLock;
import io.jenkins.plugins.berth.engine.chart.Dependency;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.internal.StaleDependencies;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps a chart's charts/ folder and its lock file in step with Chart.yaml, as {@code helm dependency} does. */
public final class ChartDependencies {
    private final Path location;
    private final Chart chart;
    private final RemoteCharts remote;
    private final Events events;

    /**
     * A dependency, and in Helm's words what charts/ has of it: ok, unpacked, missing, wrong version or too many matches.
     */
    public record Status(Dependency dependency, String state) {}

    /**
     * @param request names the chart's folder. Its credentials go to the registry that the dependencies name or, failing
     *     that, to their repository, if there is only one
     */
    public ChartDependencies(ChartRequest request, Path folder, Map<String, String> environment, Events events) {
        this.location = folder.resolve(request.reference());
        this.chart = Chart.load(location);
        this.remote = new RemoteCharts(
                request, folder, environment, CredentialHelper.localPrograms(environment, folder), events);
        this.events = events;
    }

    public List<Status> list() {
        Map<Path, Chart> archives = archives();
        return declared().stream()
                .map(dependency -> new Status(dependency, state(dependency, archives.values())))
                .toList();
    }

    /** The names of the charts in charts/ that Chart.yaml does not list. */
    public List<String> undeclared() {
        return chart.subcharts().stream()
                .map(Chart::name)
                .filter(name -> declared().stream()
                        .noneMatch(dependency -> dependency.name().equals(name)))
                .toList();
    }

    private String state(Dependency dependency, Collection<Chart> archives) {
        List<Chart> held = chart.subcharts().stream()
                .filter(each -> each.name().equals(dependency.name()))
                .toList();
        long packed = archives.stream()
                .filter(each -> each.name().equals(dependency.name()))
                .count();
        if (held.isEmpty()) {
            return "missing";
        }
        if (packed
                > declared().stream()
                        .filter(each -> each.name().equals(dependency.name()))
                        .count()) {
            return "too many matches";
        }
        if (held.stream().noneMatch(each -> StaleDependencies.fits(dependency, each))) {
            return "wrong version";
        }
        return packed > 0 ? "ok" : "unpacked";
    }

    /** Fetches the newest versions that Chart.yaml allows, and locks them. If one cannot be had, nothing is written. */
    public void update() {
        requireFolder();
        if (declared().isEmpty()) {
            return;
        }
        List<Dependency> locked = install(resolved());
        String digest = LockDigest.of(resolved(), locked);
        if (chart.lock().filter(old -> old.digest().equals(digest)).isEmpty()) {
            ChartLock lock = new ChartLock(Instant.now().toString(), digest, locked);
            WholeFiles.write(
                    location.resolve(lockName()), Yaml.write(lock.toMap()).getBytes(UTF_8));
        }
    }

    /** Fetches the versions that the lock file pins. Without one, updates. */
    public void build() {
        requireFolder();
        if (chart.lock().isEmpty()) {
            update();
            return;
        }
        ChartLock lock = chart.lock().get();
        if (!lock.digest().equals(LockDigest.of(resolved(), lock.dependencies()))
                && !(isLegacy() && lock.digest().equals(LockDigest.ofHelm2(declared())))) {
            throw new BerthException(location.resolve(lockName())
                    + " is out of sync with the chart's dependencies; renew it with \"berth dependency update\"");
        }
        install(lock.dependencies());
    }

    /** Returns the entries of a lock for what it installed. */
    private List<Dependency> install(List<Dependency> wanted) {
        remote.trustSoleServerOf(wanted);
        List<Dependency> locked = new ArrayList<>();
        Map<String, ChartPackage> fetched = new LinkedHashMap<>();
        for (Dependency dependency : wanted) {
            String version = dependency.version();
            if (dependency.repository().isEmpty()) {
                if (chart.subcharts().stream()
                        .noneMatch(held ->
                                held.name().equals(dependency.name()) && StaleDependencies.fits(dependency, held))) {
                    throw new BerthException("dependency " + dependency.name() + " of " + chart.name()
                            + ": it has no repository, and charts/ lacks a fitting version");
                }
            } else {
                ChartPackage archive = MissingDependencies.about(chart, dependency, () -> fetch(dependency));
                fetched.put(archive.fileName(), archive);
                version = archive.chart().metadata().version();
            }
            locked.add(new Dependency(
                    dependency.name(), version, dependency.repository(), "", List.of(), false, List.of(), ""));
        }
        Map<Path, Chart> before = archives();
        for (ChartPackage archive : fetched.values()) {
            WholeFiles.write(location.resolve("charts").resolve(archive.fileName()), archive.archive());
            events.progress("Saved charts/" + archive.fileName());
        }
        before.forEach((file, held) -> {
            boolean vendored = wanted.stream()
                    .anyMatch(each -> each.repository().isEmpty() && each.name().equals(held.name()));
            if (!vendored && !fetched.containsKey(String.valueOf(file.getFileName()))) {
                WholeFiles.delete(file);
                events.progress("Deleted charts/" + file.getFileName());
            }
        });
        return locked;
    }

    private ChartPackage fetch(Dependency dependency) {
        if (dependency.version().isEmpty()) {
            throw new BerthException("it has no version; give one, or \"*\" for the newest");
        }
        ChartPackage archive = dependency.repository().startsWith(MissingDependencies.FILE)
                ? ChartPackage.of(Chart.load(MissingDependencies.folderOf(dependency, location)))
                : remote.dependency(dependency.repository(), dependency.name(), dependency.version())
                        .archive();
        MissingDependencies.requireFit(dependency, archive.chart());
        return archive;
    }

    private Map<Path, Chart> archives() {
        Map<Path, Chart> archives = new LinkedHashMap<>();
        for (Path file : WholeFiles.list(location.resolve("charts"))) {
            if (String.valueOf(file.getFileName()).matches("[^._].*\\.tgz") && Files.isRegularFile(file)) {
                archives.put(file, Chart.load(file));
            }
        }
        return archives;
    }

    private List<Dependency> declared() {
        return chart.metadata().dependencies();
    }

    /** Helm locks, and takes its digest of, the URL that a repository's name stands for. */
    private List<Dependency> resolved() {
        return declared().stream()
                .map(each -> new Dependency(
                        each.name(),
                        each.version(),
                        remote.urlOf(each.repository()),
                        each.condition(),
                        each.tags(),
                        each.enabled(),
                        each.importValues(),
                        each.alias()))
                .toList();
    }

    private void requireFolder() {
        if (!Files.isDirectory(location)) {
            throw new BerthException(location + " is an archive; only a chart's folder can take dependencies");
        }
    }

    private boolean isLegacy() {
        return "v1".equals(chart.metadata().toMap().get("apiVersion"));
    }

    private String lockName() {
        return isLegacy() ? "requirements.lock" : "Chart.lock";
    }
}
