package io.jenkins.plugins.berth.cli.operator.internal.ansible;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.GoDuration;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the events that {@code ansible-runner --json} prints, logs them, and sums them up. */
public final class RunReport {
    public enum Detail {
        NOTHING,
        /** Names and outcomes only: a task's result may hold a Secret's data. */
        TASKS,
        EVERYTHING
    }

    private static final int MAX_MESSAGE = 4000;
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*[A-Za-z]");

    private final Detail detail;
    private final Events events;
    private final Map<String, String> lastFailureByHost = new LinkedHashMap<>();
    private final Map<String, Object> counts = new LinkedHashMap<>();
    private final StringBuilder outsideTasks = new StringBuilder();
    private @Nullable Duration requeueAfter;

    RunReport(Detail detail, Events events) {
        this.detail = detail;
        this.events = events;
    }

    void read(String line) {
        Tree event = parse(line);
        Tree data = event.at("event_data");
        String printed =
                COLOUR.matcher(event.at("stdout").string()).replaceAll("").strip();
        if (detail == Detail.EVERYTHING && !printed.isEmpty()) {
            events.progress(printed);
        }
        switch (event.at("event").string()) {
            case "runner_on_ok" -> succeeded(data);
            case "runner_on_failed", "runner_on_unreachable" -> failed(data);
            case "playbook_on_stats" -> finished(data, event.at("created").string());
            case "error", "verbose" -> remember(printed);
            default -> {}
        }
    }

    RunResult result(int exitStatus) {
        if (exitStatus == 0) {
            return new RunResult(null, counts, requeueAfter);
        }
        // The last failure of a host is the one that no rescue block caught.
        String failure = lastFailureByHost.isEmpty() || counts.isEmpty()
                ? outsideTasks
                        .substring(Math.max(0, outsideTasks.indexOf("ERROR")))
                        .strip()
                : String.join("\n", lastFailureByHost.values());
        failure = failure.isEmpty() ? "ansible-runner ended with status " + exitStatus : failure;
        return new RunResult(failure.substring(0, Math.min(failure.length(), MAX_MESSAGE)), counts, requeueAfter);
    }

    /** The runner's own complaints come as plain lines among the events. */
    private static Tree parse(String line) {
        try {
            return Tree.of(Json.readMap(line, "ansible-runner"));
        } catch (BerthException plainText) {
            return Tree.of(Map.of("event", "error", "stdout", line));
        }
    }

    private void succeeded(Tree task) {
        String module = task.at("task_action").string().replaceFirst(".*\\.", "");
        if (module.equals("requeue_after") && requeueAfter == null) {
            requeueAfter =
                    GoDuration.tryParse(task.at("res", "period").string()).orElse(null);
        }
        String said = module.equals("debug") ? ": " + task.at("res", "msg").text() : "";
        log(task, (task.at("res", "changed").isTrue() ? "changed" : "ok") + said);
    }

    private void failed(Tree task) {
        Tree result = task.at("res");
        String message = Stream.concat(
                        Stream.of(result), result.at("results").items().stream().filter(item -> item.at("failed")
                                .isTrue()))
                .map(part -> part.at("msg").nonEmptyString().or(() -> part.at("censored")
                        .nonEmptyString()))
                .flatMap(Optional::stream)
                .collect(Collectors.joining("; "));
        boolean ignored = task.at("ignore_errors").isTrue();
        if (!ignored) {
            lastFailureByHost.put(
                    task.at("host").string(),
                    message.isEmpty() ? "the task \"" + task.at("task").string() + "\" failed" : message);
        }
        log(task, (ignored ? "failed, ignored: " : "failed: ") + message);
    }

    private void finished(Tree stats, String time) {
        for (String outcome : new String[] {"ok", "changed", "skipped", "failures"}) {
            counts.put(
                    outcome,
                    stats.at(outcome).map().values().stream()
                            .mapToLong(count -> Tree.of(count).number(0))
                            .sum());
        }
        counts.put("completion", time);
    }

    private void remember(String printed) {
        outsideTasks.append(printed).append('\n');
        outsideTasks.delete(0, Math.max(0, outsideTasks.length() - MAX_MESSAGE));
    }

    private void log(Tree task, String outcome) {
        if (detail == Detail.TASKS) {
            events.progress("task \"" + task.at("task").string() + "\" " + outcome);
        }
    }
}
