package io.jenkins.plugins.berth.jenkins.chart;

import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.ChartRenderer;
import io.jenkins.plugins.berth.engine.chart.RenderRequest;
import io.jenkins.plugins.berth.engine.chart.TemplateOutput;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.source.ChartSources;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Renders on the agent. The result is the text, or the paths of the files if there is a folder to write them in. */
record RenderWork(
        String name,
        ChartRequest chart,
        RenderInput input,
        List<String> apiVersions,
        Set<TemplateOutput.Extra> extras,
        List<String> showOnly,
        String outputFolder)
        implements AgentWork<Object> {
    @Override
    public Object run(Agent agent) {
        Capabilities capabilities = Capabilities.DEFAULT.withApiVersions(apiVersions);
        LoadedValues values = input.load(agent);
        RenderRequest request = RenderRequest.of(
                        name,
                        ChartSources.load(
                                chart, agent.workspace(), agent.environment(), agent.programs(), agent.events()))
                .namespace(input.namespace())
                .values(values.values())
                .origins(values)
                .capabilities(
                        input.kubeVersion().isEmpty()
                                ? capabilities
                                : capabilities.withKubeVersion(input.kubeVersion()))
                .skipSchemaValidation(input.skipSchemaValidation())
                .build();
        TemplateOutput output = new TemplateOutput(ChartRenderer.render(request, agent.events()), extras);
        if (outputFolder.isEmpty()) {
            return showOnly.isEmpty() ? output.text() : output.textOf(showOnly);
        }
        List<String> files = output.writeIn(agent.workspace().resolve(outputFolder)).stream()
                .map(file -> LocalChart.relative(file, agent))
                .toList();
        agent.events().progress("Wrote " + files.size() + " file(s) to " + outputFolder);
        return new ArrayList<>(files);
    }
}
