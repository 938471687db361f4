package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.chart.ChartOrigin;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.RevisionContents;
import io.jenkins.plugins.berth.engine.release.RevisionContents.Tests;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Keeps {@link RevisionContents} among a revision's details. */
public final class StoredContents {
    static final String KEY = "contents";
    private static final String PROMOTED_FROM = "promotedFrom";
    private static final String TEST_COUNT = "testCount";

    private StoredContents() {}

    /** The number of tests is noted, as a line of the history is read without the hooks. */
    public static RevisionDetails noted(RevisionDetails details, RevisionContents contents, int tests) {
        Map<String, Object> stored = contents.toMap();
        stored.remove("tests");
        stored.put(TEST_COUNT, (long) tests);
        return new RevisionDetails(MapEdits.with(details.fields(), stored, KEY));
    }

    /** A rollback is made of what its goal was made of. */
    public static RevisionDetails copied(RevisionDetails from, RevisionDetails to) {
        Object stored = from.fields().get(KEY);
        return stored == null ? to : new RevisionDetails(MapEdits.with(to.fields(), stored, KEY));
    }

    static RevisionContents of(RevisionDetails details) {
        Tree stored = Tree.of(details.fields(), KEY);
        List<StoredHook.Phase> phases =
                Tree.of(details.fields(), "hooks", HookEvents.TEST).stringMap().values().stream()
                        .map(StoredHook.Phase::of)
                        .toList();
        boolean allPassed = !phases.isEmpty()
                && Collections.frequency(phases, StoredHook.Phase.SUCCEEDED)
                        == stored.at(TEST_COUNT).number(-1);
        return RevisionContents.UNKNOWN
                .withChart(
                        new ChartOrigin(
                                stored.at("chartSource").string(),
                                stored.at("ociDigest").string()),
                        stored.at("contentDigest").string())
                .withImages(stored.at("images").strings())
                .withPromotedFrom(stored.at(PROMOTED_FROM).string())
                .withTests(
                        phases.contains(StoredHook.Phase.FAILED)
                                ? Tests.FAILED
                                : allPassed ? Tests.PASSED : Tests.NOT_RUN);
    }
}
