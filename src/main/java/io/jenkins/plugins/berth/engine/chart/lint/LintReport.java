package io.jenkins.plugins.berth.engine.chart.lint;

import io.jenkins.plugins.berth.engine.chart.lint.Finding.Severity;
import io.jenkins.plugins.berth.engine.format.JUnitXml;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * What linting found in one chart.
 *
 * @param failing the mildest severity that fails the chart
 */
public record LintReport(String chart, List<Finding> findings, Severity failing) implements Serializable {
    public LintReport {
        findings = List.copyOf(findings);
    }

    public boolean failed() {
        return findings.stream().anyMatch(this::fails);
    }

    /** A suite for each chart: a case for each finding, which fails if it fails the chart, or one that passes. */
    public static String toJUnitXml(List<LintReport> reports) {
        List<JUnitXml.Case> cases = new ArrayList<>();
        for (LintReport report : reports) {
            String suite = "lint " + report.chart;
            if (report.findings.isEmpty()) {
                cases.add(new JUnitXml.Case(suite, "no findings", Duration.ZERO, "", ""));
            }
            for (Finding finding : report.findings) {
                String text = finding.toString();
                boolean fails = report.fails(finding);
                cases.add(new JUnitXml.Case(
                        suite,
                        text.lines().findFirst().orElse(""),
                        Duration.ZERO,
                        fails ? text : "",
                        fails ? "" : text));
            }
        }
        return JUnitXml.write(cases);
    }

    private boolean fails(Finding finding) {
        return finding.severity().compareTo(failing) >= 0;
    }
}
