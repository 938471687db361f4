package io.jenkins.plugins.berth.jenkins.history;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.history.Results;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.kohsuke.stapler.Dispatcher;
import org.kohsuke.stapler.MetaClass;

/** Times the history page over HTTP, beside only loading the job's builds: {@code mvn test -Dtest=HistoryPageBenchmark}. */
@ExtendWith(SharedJenkins.class)
class HistoryPageBenchmark {
    private static final int WARM_UP = 15;
    private static final int RUNS = 9;

    private final HttpClient client = HttpClient.newHttpClient();

    /** The harness turns Jenkins' cache of views off, and tracing on, which no real controller does. */
    @BeforeEach
    void serveAsInProduction(TestJenkins started) {
        debugViews(Boolean.getBoolean("uncachedViews"));
    }

    @AfterEach
    void serveAsInTests() {
        debugViews(true);
    }

    private static void debugViews(boolean on) {
        MetaClass.NO_CACHE = on;
        Dispatcher.TRACE = on;
    }

    @Test
    void measure(TestJenkins j) throws Exception {
        List<String> table = new ArrayList<>(List.of(
                "| Deployments | Job's history | The same, index read from disk | Search | Release's page | Loading the builds instead |",
                "|---|---|---|---|---|---|"));
        for (int deployments : List.of(1_000, 100)) {
            FreeStyleProject job = MadeUpBuilds.jobWith(j, deployments);
            String history = j.getURL() + job.getUrl() + "helm-releases/";
            String release =
                    history + Histories.of(job).releases().get(0).target().key() + "/";
            Path index = job.getRootDir()
                    .toPath()
                    .resolve("berth/releases/"
                            + Histories.of(job).releases().get(0).target().key() + ".jsonl");
            table.add(
                    2,
                    String.join(
                            " | ",
                            "| " + deployments,
                            median(() -> get(history)),
                            median(() -> {
                                Files.setLastModifiedTime(index, FileTime.from(Instant.now()));
                                return get(history);
                            }),
                            median(() -> get(history + "?q=1.0.77")),
                            median(() -> get(release)),
                            median(() -> {
                                        job._getRuns().purgeCache();
                                        return job.getBuilds().stream()
                                                .map(build -> build.getAction(DeploymentAction.class))
                                                .toList();
                                    })
                                    + " |"));
        }
        table.forEach(System.out::println);
    }

    /** Each job deploys one release ten times; four jobs make an application's four environments. */
    @Test
    void overview(TestJenkins j) throws Exception {
        int jobs = Integer.getInteger("jobs", 10_000);
        String config = j.createFreeStyleProject().getConfigFile().asString();
        List<String> environments = List.of("dev", "qa", "staging", "prod");
        for (int at = 0; at < jobs; at++) {
            Path job = Files.createDirectories(j.jenkins.getRootDir().toPath().resolve("jobs/deploy-" + at));
            Files.writeString(job.resolve("config.xml"), config);
            String environment = environments.get(at % environments.size());
            Results.listRecent(job, environment, new ReleaseId(environment, "app-" + at / environments.size()), 10);
        }
        j.jenkins.reload();
        String overview = j.getURL() + "helm-releases/";
        get(overview);
        assertThat(new Visitor(j)
                        .api("helm-releases/api/json?tree=totalHistory")
                        .at("totalHistory")
                        .number(0))
                .isGreaterThanOrEqualTo(10L * jobs);
        FreeStyleProject job = j.jenkins.getItemByFullName("deploy-0", FreeStyleProject.class);
        FreeStyleBuild build = j.buildAndAssertSuccess(job);
        AtomicInteger revision = new AtomicInteger(10);
        System.out.println(
                "| Jobs | Deployments | Overview | Search | One job's board | Recording a deployment | Overview, all read from disk |");
        System.out.println(String.join(
                " | ",
                "| " + jobs,
                String.valueOf(10 * jobs),
                median(() -> get(overview)),
                median(() -> get(overview + "?q=app-7+prod")),
                median(() -> get(j.getURL() + job.getUrl() + "helm-releases/")),
                median(() -> DeploymentRecords.add(
                        build,
                        "operation",
                        MadeUpBuilds.PRODUCTION,
                        Results.deployed(new ReleaseId("dev", "app-0"), revision.incrementAndGet()),
                        Provenance.UNKNOWN)),
                median(() -> {
                            Histories.get().forgetAll();
                            return get(overview);
                        })
                        + " |"));
    }

    private String get(String address) throws Exception {
        String page = client.send(
                        HttpRequest.newBuilder(URI.create(address)).build(), HttpResponse.BodyHandlers.ofString())
                .body();
        assertThat(page).contains("berth-history");
        return page;
    }

    private static String median(Callable<?> work) throws Exception {
        List<Long> times = new ArrayList<>();
        for (int run = -WARM_UP; run < RUNS; run++) {
            long start = System.nanoTime();
            work.call();
            if (run >= 0) {
                times.add(System.nanoTime() - start);
            }
        }
        Collections.sort(times);
        return TimeUnit.NANOSECONDS.toMillis(times.get(RUNS / 2)) + " ms";
    }
}
