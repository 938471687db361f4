package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Utf8;
import java.util.List;
import java.util.Map;

/** Checks values against a chart's {@code values.schema.json}. The validator's classes load on the first call. */
public final class ValuesSchema {
    private ValuesSchema() {}

    /**
     * What is wrong with the values, in order of path. A reference to a URL is not followed: it accepts anything, with
     * a warning.
     *
     * @param name the schema's file, for messages
     * @throws BerthException if the schema itself is broken or refers to a file
     */
    public static List<Violation> violations(byte[] schema, String name, Map<String, Object> values, Events events) {
        CompiledSchema compiled = new CompiledSchema(Json.read(Utf8.decode(schema, name), name), name);
        for (String address : compiled.unfollowedReferences()) {
            events.warning(name + ": $ref to " + Urls.shown(address)
                    + " is not downloaded, so the values it describes are not checked");
        }
        return compiled.violations(values, name);
    }
}
