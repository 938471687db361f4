package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.template.Call;
import io.jenkins.plugins.berth.engine.template.Renderer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The template functions that Helm adds because they need a chart or a cluster. One instance serves one render. */
final class ChartFunctions {
    static final int MAX_RECURSION = 1000;

    private static final String NO_VALUE = "<no value>";

    private final ClusterLookup cluster;
    private final Consumer<String> complaints;
    private final Map<String, int[]> openIncludes = new HashMap<>();

    /** @param complaints hears the messages of {@code required} and {@code fail}; if it returns, the render goes on */
    ChartFunctions(ClusterLookup cluster, Consumer<String> complaints) {
        this.cluster = cluster;
        this.complaints = complaints;
    }

    Renderer.Builder addTo(Renderer.Builder renderer) {
        return renderer.function("include", "string, any", this::include)
                .function("tpl", "string, any", ChartFunctions::tpl)
                .function("required", "string, any", this::required)
                .function("fail", "string", this::fail)
                .function("lookup", "string, string, string, string", this::lookup);
    }

    /** Helm erases the mark that Go prints for nil, wherever it came from. */
    static String withoutNoValue(String output) {
        return output.replace(NO_VALUE, "");
    }

    private Object include(Call call) {
        String name = call.string(0);
        int[] depth = openIncludes.get(name);
        if (depth == null) {
            depth = new int[1];
            openIncludes.put(name, depth);
        }
        if (depth[0] > MAX_RECURSION) {
            throw new BerthException(
                    "\"" + name + "\" includes itself more than the limit of " + MAX_RECURSION + " times");
        }
        depth[0]++;
        String output = call.include(name, call.value(1));
        depth[0]--;
        return output;
    }

    private static Object tpl(Call call) {
        return withoutNoValue(call.evaluate(call.string(0), call.value(1)));
    }

    private Object required(Call call) {
        Object value = call.value(1);
        if (value == null || value.equals("")) {
            return fail(call);
        }
        return value;
    }

    private Object fail(Call call) {
        complaints.accept(call.string(0));
        return "";
    }

    private Object lookup(Call call) {
        return Tree.copy(cluster.find(call.string(0), call.string(1), call.string(2), call.string(3)));
    }
}
