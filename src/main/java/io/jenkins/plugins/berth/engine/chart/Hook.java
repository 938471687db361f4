package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.Events;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A manifest that runs at some point of a release's life instead of being part of it. Events and policies are spelled
 * as in Helm's annotations and records: {@code pre-install}, {@code test}, {@code hook-succeeded}.
 */
public record Hook(
        Manifest manifest, List<String> events, int weight, List<String> deletePolicies, List<String> logPolicies) {
    static final String ANNOTATION = "helm.sh/hook";

    private static final List<String> EVENTS = List.of(
            "pre-install",
            "post-install",
            "pre-upgrade",
            "post-upgrade",
            "pre-rollback",
            "post-rollback",
            "pre-delete",
            "post-delete",
            "test");

    public Hook {
        events = List.copyOf(events);
        deletePolicies = List.copyOf(deletePolicies);
        logPolicies = List.copyOf(logPolicies);
    }

    /** Reads a hook's annotations. Helm drops one that names an event it does not know. */
    static Optional<Hook> of(Manifest manifest, Events warnings) {
        List<String> events = new ArrayList<>();
        for (String word : words(manifest, ANNOTATION)) {
            String event = word.equals("test-success") ? "test" : word;
            if (!EVENTS.contains(event)) {
                warnings.warning(manifest + " is left out, because \"" + event + "\" is none of the hook events "
                        + String.join(", ", EVENTS));
                return Optional.empty();
            }
            events.add(event);
        }
        return Optional.of(new Hook(
                manifest,
                events,
                weight(manifest),
                words(manifest, ANNOTATION + "-delete-policy"),
                words(manifest, ANNOTATION + "-output-log-policy")));
    }

    private static int weight(Manifest manifest) {
        try {
            long weight = Long.parseLong(manifest.annotations().getOrDefault(ANNOTATION + "-weight", "0"));
            return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, weight));
        } catch (NumberFormatException notANumber) {
            return 0;
        }
    }

    private static List<String> words(Manifest manifest, String annotation) {
        String value = manifest.annotations().get(annotation);
        List<String> words = new ArrayList<>();
        for (String word : value == null ? new String[0] : value.split(",", -1)) {
            words.add(word.strip().toLowerCase(Locale.ROOT));
        }
        return words;
    }
}
