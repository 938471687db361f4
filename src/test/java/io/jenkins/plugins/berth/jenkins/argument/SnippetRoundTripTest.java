package io.jenkins.plugins.berth.jenkins.argument;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Result;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.execution.AgentStep;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import net.sf.json.JSONObject;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.util.NameValuePair;
import org.jenkinsci.plugins.workflow.flow.StepListener;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;
import org.kohsuke.stapler.StaplerRequest2;

/** Runs what the Snippet Generator writes, and compares the steps that Jenkins makes of it with the forms. */
@ExtendWith(SharedJenkins.class)
class SnippetRoundTripTest implements StepListener {

    private static final int FORMS_PER_STEP = 6;

    private final TestJenkins j;
    private final List<Map<String, Object>> called = new CopyOnWriteArrayList<>();

    SnippetRoundTripTest(TestJenkins j) {
        this.j = j;
        ExtensionList.lookup(StepListener.class).add(0, this);
    }

    @AfterEach
    void stopListening() {
        ExtensionList.lookup(StepListener.class).remove(this);
    }

    /** Ends each of our steps before it starts. */
    @Override
    public void notifyOfNewStep(Step step, StepContext context) {
        if (step instanceof AgentStep) {
            called.add(valuesOf(step));
            context.onSuccess(null);
        }
    }

    @Test
    void scriptedAndDeclarativePipelinesGetWhatWasTyped() throws Exception {
        JenkinsRule.WebClient browser = j.browser();
        for (DeclaredStepDescriptor step : Samples.steps()) {
            Samples samples = new Samples(step.getFunctionName().hashCode());
            List<Map<String, Object>> typed = new ArrayList<>();
            StringBuilder snippets = new StringBuilder();
            for (int i = 0; i < FORMS_PER_STEP; i++) {
                JSONObject form = samples.form(step);
                typed.add(valuesOf(step.newInstance((StaplerRequest2) null, form)));
                form.put("stapler-class", step.clazz.getName());
                WebRequest request =
                        new WebRequest(new URL(j.getURL(), "pipeline-syntax/generateSnippet"), HttpMethod.POST);
                request.setCharset(UTF_8);
                request.setRequestParameters(List.of(new NameValuePair("json", form.toString())));
                String snippet =
                        browser.loadWebResponse(browser.addCrumb(request)).getContentAsString(UTF_8);
                snippets.append(snippet.replace("// some block", "echo 'inside'"))
                        .append('\n');
            }
            assertRuns(snippets.toString(), typed);
        }
    }

    @Test
    void monitorsMayBeGivenWithoutANameOrAsNone() throws Exception {
        assertRuns(
                "monEndpoint 'a'\nmonEndpoint mons: [], cephVersion: 19\n",
                List.of(Map.of("mons", List.of("a")), Map.of("cephVersion", "19")));
    }

    @Test
    void aStringStandsForAListOrAMap() throws Exception {
        assertRuns(
                """
                helmLikeInstall name: 'a', chart: 'c', valuesFiles: 'prod.yaml', set: 'a=1', values: 'b: 2', labels: 'x=y'
                listReleases statuses: 'deployed'
                monEndpoint mons: 'a', cephVersion: 19
                exposeReplset cluster: 'db', replset: 'rs', selector: 'a=b,c=d', nodePorts: [0: 31717]
                claimAnsibleHost(inventory: 'hosts.ini', hosts: ['a', 'b']) { echo 'inside' }
                """,
                List.of(
                        Map.of(
                                "name",
                                "a",
                                "chart",
                                "c",
                                "valuesFiles",
                                List.of("prod.yaml"),
                                "set",
                                List.of("a=1"),
                                "values",
                                Map.of("b", 2L),
                                "labels",
                                Map.of("x", "y")),
                        Map.of("statuses", List.of("deployed")),
                        Map.of("mons", List.of("a"), "cephVersion", "19"),
                        Map.of(
                                "cluster",
                                "db",
                                "replset",
                                "rs",
                                "selector",
                                Map.of("a", "b", "c", "d"),
                                "nodePorts",
                                Map.of("0", "31717")),
                        Map.of("inventory", "hosts.ini", "hosts", "a,b")));
    }

    private void assertRuns(String steps, List<Map<String, Object>> expected) throws Exception {
        for (String frame : List.of("node {\n%s}", "pipeline { agent any; stages { stage('a') { steps {\n%s} } } }")) {
            called.clear();
            String script = frame.formatted(steps);
            WorkflowRun build = j.pipeline(script).scheduleBuild2(0).get();
            assertThat(build.getResult())
                    .as("%s%n%s", JenkinsRule.getLog(build), script)
                    .isEqualTo(Result.SUCCESS);
            assertThat(called).as(script).containsExactlyElementsOf(expected);
        }
    }

    /** Values as the engine takes them, so that Groovy's decimals and YAML's compare equal. */
    private static Map<String, Object> valuesOf(Step step) {
        Map<String, Object> values = new TreeMap<>();
        for (Argument<?> argument :
                ((DeclaredStepDescriptor) step.getDescriptor()).form().arguments()) {
            Saved<?> saved = Saved.in(step, argument);
            if (saved.isGiven()) {
                values.put(argument.name(), saved.value());
            }
        }
        return UserValues.builder().literal(values).build().load(Path.of("")).values();
    }
}
