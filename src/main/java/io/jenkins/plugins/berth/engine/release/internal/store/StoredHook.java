package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.Timestamps;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A hook in a revision's record.
 *
 * @param index its place among the record's hooks
 * @param revision tells the revision from every other, also from one of an earlier install
 */
public record StoredHook(int index, Tree fields, String revision) {
    private static final int GENERATED_LENGTH = 5;
    private static final int LONGEST_NAME_PREFIX = 58;
    static final Comparator<StoredHook> RUN_ORDER = Comparator.<StoredHook>comparingLong(
                    hook -> hook.fields.at("weight").number(0))
            .thenComparing(StoredHook::name);

    /** How an execution stands, in Helm's spelling. */
    public enum Phase {
        NOT_STARTED(""),
        RUNNING("Running"),
        SUCCEEDED("Succeeded"),
        FAILED("Failed");

        private final String text;

        Phase(String text) {
            this.text = text;
        }

        static Phase of(String text) {
            return Stream.of(values())
                    .filter(phase -> phase.text.equals(text))
                    .findFirst()
                    .orElse(NOT_STARTED);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    public String name() {
        return fields.at("name").nonEmptyString().orElseGet(() -> namePrefix().orElse(""));
    }

    public String path() {
        return fields.at("path").string();
    }

    public String kind() {
        return fields.at("kind").string();
    }

    public String text() {
        return fields.at("manifest").string();
    }

    /** A hook with {@code generateName} is named by that alone, which stays the same from one revision to the next. */
    public List<Manifest> manifests() {
        return named("");
    }

    /** Berth completes a generated name itself, so that whoever resumes the revision knows it. */
    public List<Manifest> manifestsToRun() {
        return named(Digest.of(revision + " " + index).substring(0, GENERATED_LENGTH));
    }

    public List<String> events() {
        return fields.at("events").strings();
    }

    /** Helm's note of the last execution, whichever event and revision it was for. */
    public Phase lastPhase() {
        return Phase.of(fields.at("last_run", "phase").string());
    }

    public Instant started() {
        return Timestamps.read(fields.at("last_run", "started_at"));
    }

    public Instant completed() {
        return Timestamps.read(fields.at("last_run", "completed_at"));
    }

    /** Whether its policy is to delete it in this phase; {@code NOT_STARTED} stands for before it is created. */
    public boolean deletedWhen(Phase phase) {
        List<String> policies = fields.at("delete_policies").strings();
        return switch (phase) {
            case NOT_STARTED ->
                policies.isEmpty() || namePrefix().isPresent() || policies.contains("before-hook-creation");
            case SUCCEEDED -> policies.contains("hook-succeeded");
            case FAILED -> policies.contains("hook-failed");
            case RUNNING -> false;
        };
    }

    /** Helm's {@code last_run} for a hook that enters the phase. */
    public Map<String, Object> runEntering(Phase phase, Instant now) {
        Map<String, Object> run = new LinkedHashMap<>();
        if (phase == Phase.RUNNING) {
            run.put("started_at", Timestamps.write(now));
        } else {
            run.putAll(fields.at("last_run").map());
            run.put("completed_at", Timestamps.write(now));
        }
        run.put("phase", phase.toString());
        return run;
    }

    /** The same for a hook that has succeeded at some time. */
    public Map<String, Object> succeededRun() {
        return MapEdits.with(fields.at("last_run").map(), Phase.SUCCEEDED.toString(), "phase");
    }

    Map<String, Object> withLastRun(Map<String, Object> run) {
        Map<String, Object> hook = MapEdits.with(fields.map(), run, "last_run");
        hook.putIfAbsent("delete_policies", List.of("before-hook-creation"));
        return hook;
    }

    private List<Manifest> named(String suffix) {
        Manifest manifest = Manifest.of(path(), text());
        return List.of(namePrefix()
                .map(prefix -> {
                    Map<String, Object> metadata = MapEdits.without(
                            Tree.of(manifest.object(), "metadata").map(), "generateName");
                    metadata.put("name", prefix.substring(0, Math.min(prefix.length(), LONGEST_NAME_PREFIX)) + suffix);
                    return Manifest.of(path(), Json.write(MapEdits.with(manifest.object(), metadata, "metadata")));
                })
                .orElse(manifest));
    }

    private Optional<String> namePrefix() {
        return fields.at("name").nonEmptyString().isPresent()
                ? Optional.empty()
                : Tree.of(Manifest.of(path(), text()).object(), "metadata", "generateName")
                        .nonEmptyString();
    }
}
