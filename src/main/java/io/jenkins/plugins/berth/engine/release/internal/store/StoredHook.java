package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.Timestamps;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A hook in a revision's record.
 *
 * @param index its place among the record's hooks
 */
public record StoredHook(int index, Tree fields) {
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
        return fields.at("name").string();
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

    public List<Manifest> manifests() {
        return List.of(Manifest.of(path(), text()));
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
            case NOT_STARTED -> policies.isEmpty() || policies.contains("before-hook-creation");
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
}
