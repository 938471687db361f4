package io.jenkins.plugins.berth.engine.chart;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The exact versions that Chart.lock, or requirements.lock, pins.
 *
 * @param generated a time in RFC 3339 form
 */
public record ChartLock(String generated, String digest, List<Dependency> dependencies) {
    public ChartLock {
        dependencies = List.copyOf(dependencies);
    }

    /** Plain data, as Helm's release record has it under {@code chart.lock}. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("generated", generated);
        map.put("digest", digest);
        map.put("dependencies", Dependency.toMaps(dependencies));
        return map;
    }
}
