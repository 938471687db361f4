package io.jenkins.plugins.berth.jenkins.chart;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.lint.ChartLinter;
import io.jenkins.plugins.berth.engine.chart.lint.LintReport;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lints on the agent. The chart's missing dependencies are fetched, as they would be for a deploy. */
record LintWork(LocalChart chart, RenderInput input, boolean strict, boolean withSubcharts)
        implements AgentWork<List<LintReport>> {
    @Override
    public List<LintReport> run(Agent agent) {
        Path path = chart.in(agent);
        ChartLinter linter = new ChartLinter(input.load(agent))
                .namespace(input.namespace())
                .kubeVersion(input.kubeVersion())
                .skipSchemaValidation(input.skipSchemaValidation())
                .strict(strict)
                .completing(incomplete -> incomplete.equals(path) ? chart.load(agent) : Chart.load(incomplete));
        List<Path> all = new ArrayList<>(List.of(path));
        if (withSubcharts) {
            all.addAll(ChartLinter.subchartsOf(path));
        }
        List<LintReport> reports = new ArrayList<>();
        for (Path each : all) {
            LintReport report = linter.lint(each);
            reports.add(new LintReport(
                    each.equals(path) ? chart.path() : LocalChart.relative(each, agent),
                    report.findings(),
                    report.failing()));
        }
        return reports;
    }
}
