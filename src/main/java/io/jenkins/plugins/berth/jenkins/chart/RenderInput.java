package io.jenkins.plugins.berth.jenkins.chart;

import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import java.io.InputStream;
import java.io.Serializable;

/** What the {@link RenderArguments} said. The values files are still to be read on the agent. */
record RenderInput(UserValues values, String namespace, String kubeVersion, boolean skipSchemaValidation)
        implements Serializable {
    LoadedValues load(Agent agent) {
        LoadedValues loaded = values.load(
                agent.workspace(),
                InputStream.nullInputStream(),
                agent.environment(),
                ProgramRunner.refusing("this step shows what it renders, so it takes no secrets"));
        loaded.warnings().forEach(agent.events()::warning);
        return loaded;
    }
}
