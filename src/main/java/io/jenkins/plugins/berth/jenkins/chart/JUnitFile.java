package io.jenkins.plugins.berth.jenkins.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import hudson.FilePath;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;

/** The file in which a step leaves its results as JUnit XML, if it is asked to. */
final class JUnitFile {
    static final Argument<String> ARGUMENT = Argument.text("junitFile", "JUnit report file");

    private JUnitFile() {}

    /** For a step that can do without a workspace otherwise. */
    static void check(Build build) {
        if (build.workspace() == null && !build.get(ARGUMENT).isEmpty()) {
            throw new BerthException(
                    build.arguments().nameOf(ARGUMENT) + " needs a workspace: run the step inside node { }");
        }
    }

    static void write(Build build, String xml) throws IOException, InterruptedException {
        FilePath workspace = build.workspace();
        if (workspace != null && !build.get(ARGUMENT).isEmpty()) {
            workspace.child(build.get(ARGUMENT)).write(xml, UTF_8.name());
        }
    }
}
