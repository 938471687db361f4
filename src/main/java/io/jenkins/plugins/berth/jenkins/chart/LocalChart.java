package io.jenkins.plugins.berth.jenkins.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.source.ChartSources;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import java.io.File;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;

/** A chart in the workspace, and how to reach the repositories of its dependencies. */
record LocalChart(String path, ChartRequest request) implements Serializable {
    Path in(Agent agent) {
        Path location = agent.workspace().resolve(path);
        if (!Files.exists(location)) {
            throw new BerthException("there is no chart at " + path + " in the workspace");
        }
        return location;
    }

    Chart load(Agent agent) {
        in(agent);
        return ChartSources.load(request, agent.workspace(), agent.environment(), agent.programs(), agent.events());
    }

    /** As later steps name a file of the workspace. */
    static String relative(Path file, Agent agent) {
        return (file.startsWith(agent.workspace()) ? agent.workspace().relativize(file) : file)
                .normalize()
                .toString()
                .replace(File.separatorChar, '/');
    }
}
