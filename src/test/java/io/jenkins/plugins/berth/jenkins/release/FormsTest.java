package io.jenkins.plugins.berth.jenkins.release;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.StringParameterDefinition;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.util.Map;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedJenkins.class)
class FormsTest {
    private final TestJenkins j;
    private final FreeStyleProject job;

    FormsTest(TestJenkins j) throws IOException {
        this.j = j;
        job = j.createFreeStyleProject(TestCluster.uniqueName());
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("BRANCH")));
    }

    @Test
    void theSnippetGeneratorWritesListsAndMapsAsGroovy() throws Exception {
        assertThat(
                        snippet(
                                HelmLikeInstallStep.class,
                                """
                        {"name": "shop", "chart": "charts/shop", "valuesFiles": "a.yaml\\r\\n\\r\\n b.yaml", "namespace": "",
                         "values": "image:\\n  tag: v1\\nreplicas: 2", "secretValues": "db.password = db", "wait": true}"""))
                .isEqualTo("helmLikeInstall chart: 'charts/shop', name: 'shop', secretValues: ['db.password=db'],"
                        + " values: [image: [tag: 'v1'], replicas: 2], valuesFiles: ['a.yaml', 'b.yaml'], wait: true");
        assertThat(snippet(PlanReleaseStep.class, "{\"name\": \"shop\", \"chart\": \"c\", \"values\": \"{a: 1}\"}"))
                .isEqualTo("planRelease chart: 'c', name: 'shop', values: [a: 1]");
        assertThat(snippet(ListReleasesStep.class, "{\"statuses\": \"failed\", \"limit\": \"\"}"))
                .isEqualTo("listReleases(statuses: ['failed'])");
        assertThat(snippet(ReleaseStatusStep.class, "{\"name\": \"shop\", \"revision\": \"2\"}"))
                .isEqualTo("releaseStatus name: 'shop', revision: 2");
    }

    @Test
    void fieldsAreCheckedByTheEnginesRules() throws Exception {
        assertThat(check("Name", "Shop")).contains("invalid release name");
        assertThat(check("Name", "shop-$BRANCH")).isEqualTo("<div/>");
        assertThat(check("Namespace", "a.b")).contains("invalid namespace");
        assertThat(check("Timeout", "300")).contains("such as 90s");
        assertThat(check("Timeout", "0s")).contains("longer than zero");
        assertThat(check("Timeout", "1m30s")).isEqualTo("<div/>");
        assertThat(check("Values", "a: 1\nb: c: d")).contains("Values: line 2: ");
        assertThat(check("SecretValues", "<b>db</b>")).contains("line 1 must have the form path=credentials-id");
        assertThat(check("KubeCluster", "atlantis")).contains("no cluster is named");
    }

    @Test
    void trapsAndUnknownCredentialsAreNamedInline() throws Exception {
        assertThat(check("Values", "tag: 1.30\nzip: 01234\nfine: '1.30'\ncount: 1000000"))
                .contains(
                        "warning", "line 1: 1.30 is a number", "line 2: 01234 is a number, which the chart sees as 668")
                .doesNotContain("line 3", "line 4");
        assertThat(check("Values", "a: ${BRANCH}-$BUILD_NUMBER")).isEqualTo("<div/>");
        assertThat(check("Values", "a: ${BRANSH}")).contains("warning", "${BRANSH} is no saved parameter");
        assertThat(check("Values", "a: $BRANCH\n\tb: 1")).contains("error", "line 2");
        assertThat(check("Values", "a: pa$$word")).contains("$$ stands for one $");
        assertThat(check("HistoryMax", "$BRANCH")).isEqualTo("<div/>");
        assertThat(check("HistoryMax", "ten")).contains("must be a whole number");
        assertThat(check("SecretValues", "a=" + j.secretText("x"))).isEqualTo("<div/>");
        assertThat(check("SecretValues", "a=nope")).contains("error", "nope");
    }

    @Test
    void theSnippetGeneratorSaysWhatIsWrongInsteadOfWritingIt() throws Exception {
        assertThat(snippet(ListReleasesStep.class, "{\"limit\": \"$MOST\"}"))
                .isEqualTo("// Most releases to return must be a whole number of 0 or more");
    }

    @Test
    void aFreestyleFormShowsTheApprovedPlanOnlyIfItHasOne() throws Exception {
        HelmLikeInstallStep step = new HelmLikeInstallStep("shop", "charts/shop");
        job.getBuildersList().add(new HelmLikeInstallBuilder(step));
        assertThat(configurePage()).contains("Secret values").doesNotContain("Approved plan");

        step.setPlan("$TOKEN");
        assertThat(configurePage()).contains("Approved plan");
    }

    private String configurePage() throws Exception {
        return j.browser().getPage(job, "configure").getWebResponse().getContentAsString();
    }

    private String check(String field, String value) throws Exception {
        return post(
                job.getUrl() + "descriptorByName/" + HelmLikeInstallStep.class.getName() + "/check" + field,
                "value",
                value);
    }

    private String snippet(Class<? extends Step> step, String form) throws Exception {
        String json = form.replaceFirst("\\{", "{\"stapler-class\": \"" + step.getName() + "\", ");
        return post("pipeline-syntax/generateSnippet", "json", json);
    }

    private String post(String path, String name, String value) throws Exception {
        return j.post(j.browser(), path, Map.of(name, value))
                .getContentAsString()
                .strip();
    }
}
