package io.jenkins.plugins.berth.engine.chart;

import java.util.List;
import java.util.Map;

/** Changes the objects that a chart renders to, its hooks among them, before anything else sees them. */
@FunctionalInterface
public interface PostRenderer {
    /** The objects are plain data, which it may change. An annotation on each names its template, as in Helm. */
    List<Map<String, Object>> apply(List<Map<String, Object>> objects);
}
