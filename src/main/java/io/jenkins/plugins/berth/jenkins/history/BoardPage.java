package io.jenkins.plugins.berth.jenkins.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import hudson.Util;
import hudson.model.Job;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.history.Comparison;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Listing;
import io.jenkins.plugins.berth.engine.release.history.LiveRelease;
import io.jenkins.plugins.berth.engine.release.history.Row;
import io.jenkins.plugins.berth.engine.release.history.Timeline;
import io.jenkins.plugins.berth.engine.release.history.Timelines;
import io.jenkins.plugins.berth.engine.release.history.board.Board;
import io.jenkins.plugins.berth.engine.release.history.live.ClusterAccess;
import io.jenkins.plugins.berth.engine.release.history.live.RevisionContent;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.Stapler;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.interceptor.RequirePOST;
import org.kohsuke.stapler.verb.GET;

/** The environments board of some jobs, above their releases and history. */
@Restricted(NoExternalUse.class)
public abstract class BoardPage extends ListingPage {
    private @Nullable Timelines timelines;
    private @Nullable Board board;

    BoardPage(Visit visit) {
        super(visit);
    }

    abstract List<JobView> jobs();

    @Override
    final Listing list(Function<String, @Nullable String> parameters) {
        return Listing.of(timelines(), parameters);
    }

    public final Board board() {
        if (board == null) {
            board = Board.of(
                    timelines(),
                    BerthConfiguration.get().getEnvironments(),
                    Stapler.getCurrentRequest2()::getParameter,
                    Clock.system(ZoneId.systemDefault()));
        }
        return board;
    }

    @Exported(inline = true)
    public BoardData getBoard() {
        return new BoardData(board());
    }

    /** The query that keeps the search and turns the board by this many pages. */
    public String boardQuery(int turn) {
        return listing().entriesQuery(0) + "&boardPage="
                + (board().applications().number() + turn);
    }

    public String ageOf(Instant time) {
        Duration age = Duration.between(time, Instant.now());
        if (age.toMinutes() < 1) {
            return "just now";
        }
        ChronoUnit unit =
                age.toDays() > 1 ? ChronoUnit.DAYS : age.toHours() > 0 ? ChronoUnit.HOURS : ChronoUnit.MINUTES;
        return Util.getTimeSpanString(age.truncatedTo(unit).toMillis()).replaceFirst(" 0 \\w+$", "") + " ago";
    }

    public String lengthOf(Duration time) {
        return Util.getTimeSpanString(time.toMillis());
    }

    public String percentOf(double share) {
        return Math.round(100 * share) + "%";
    }

    /** The query that compares two releases. */
    public String cellsQuery(Timeline from, Timeline to) {
        return "?cell=" + URLEncoder.encode(from.address(), UTF_8) + "&cell=" + URLEncoder.encode(to.address(), UTF_8);
    }

    public boolean mayRead(Timeline release) {
        return release.current().hasCredentials() && ReleasePermissions.mayInspect(Visit.jobOf(release.job()));
    }

    /** Compares what two cells run, from what builds saved, and so contacts nothing. */
    @GET
    public HttpResponse doDifferences(StaplerRequest2 request) throws IOException {
        return show(() -> {
            List<Timeline> cells = cellsIn(request);
            Row from = cells.get(0).current();
            Row to = cells.get(1).current();
            if (!from.hasManifest() || !to.hasManifest()) {
                return new Answer(
                        "comparison",
                        ReleaseDiff.NONE,
                        Map.of("before", from, "after", to, "saved", true, "incomplete", true),
                        Map.of("summary", Comparison.factsOf(from, to)));
            }
            Comparison comparison = Comparison.ofSaved(from, to);
            return Answer.of(
                    Visit.maySeeValuesOf(from) && Visit.maySeeValuesOf(to) ? comparison : comparison.withoutValues());
        });
    }

    /** Compares what two cells run, as their clusters have it. */
    @RequirePOST
    public HttpResponse doCompare(StaplerRequest2 request) throws InterruptedException {
        List<Timeline> cells;
        try {
            cells = cellsIn(request);
        } catch (BerthException e) {
            return Answer.problem(this, e, Map.of());
        }
        List<Job<?, ?>> jobs =
                cells.stream().<Job<?, ?>>map(cell -> Visit.jobOf(cell.job())).toList();
        jobs.forEach(ReleasePermissions::checkInspect);
        return ask(
                "Compare " + cells.get(0).release() + " with " + cells.get(1).release(),
                cells.stream().map(cell -> cell.target().cluster()).toList(),
                () -> jobs.stream().allMatch(ReleasePermissions::mayInspect),
                clusters -> Answer.of(Comparison.of(
                        cells.get(0).current(),
                        read(cells.get(0), clusters.apply(jobs.get(0))),
                        cells.get(1).current(),
                        read(cells.get(1), clusters.apply(jobs.get(1))),
                        false)));
    }

    private static RevisionContent read(Timeline cell, ClusterAccess access) throws IOException {
        return new LiveRelease(cell.job().history(), cell.target(), Clock.systemUTC(), access)
                .content(cell.current().entry());
    }

    private List<Timeline> cellsIn(StaplerRequest2 request) {
        String[] addresses = request.getParameterValues("cell");
        if (addresses == null || addresses.length != 2) {
            throw new BerthException("choose two cells of the board to compare");
        }
        return Stream.of(addresses)
                .map(address -> timelines().all().stream()
                        .filter(release -> release.isAt(address))
                        .findFirst()
                        .orElseThrow(() -> new BerthException("this board has no release at " + address)))
                .toList();
    }

    private Timelines timelines() {
        if (timelines == null) {
            timelines = Timelines.of(jobs());
        }
        return timelines;
    }
}
