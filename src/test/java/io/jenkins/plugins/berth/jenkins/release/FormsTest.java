package io.jenkins.plugins.berth.jenkins.release;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.model.TaskListener;
import hudson.tasks.Builder;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableParameter;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedJenkins.class)
class FormsTest {
    private final TestJenkins j;

    FormsTest(TestJenkins j) {
        this.j = j;
    }

    @Test
    void savingAJobsFormKeepsEveryArgumentAndAddsNone() throws Exception {
        List<Builder> builders = List.of(
                new HelmLikeInstallBuilder(filled(HelmLikeInstallStep.class, Set.of())),
                new HelmLikeInstallBuilder(new HelmLikeInstallStep("shop", "charts/shop")),
                new RollbackReleaseBuilder(filled(RollbackReleaseStep.class, Set.of())),
                new RollbackReleaseBuilder(new RollbackReleaseStep("shop")),
                new UninstallReleaseBuilder(filled(
                        UninstallReleaseStep.class,
                        Set.of("waitForJobs", "forceConflicts", "cleanupOnFailure", "historyMax"))));
        FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
        job.getBuildersList().addAll(builders);

        j.configRoundtrip(job);
        job.doReload();

        assertThat(job.getBuilders()).usingRecursiveComparison().isEqualTo(builders);
    }

    @Test
    void theSnippetGeneratorWritesListsAndMapsAsGroovy() throws Exception {
        assertThat(
                        snippet(
                                HelmLikeInstallStep.class,
                                """
                        {"name": "shop", "chart": "charts/shop", "valuesFiles": "a.yaml\\r\\n\\r\\n b.yaml", "namespace": "",
                         "values": "image:\\n  tag: v1\\nreplicas: 2", "secretValues": "db.password = db", "wait": true}"""))
                .isEqualTo("helmLikeInstall chart: 'charts/shop', name: 'shop', secretValues: [db: [password: 'db']],"
                        + " values: [image: [tag: 'v1'], replicas: 2], valuesFiles: ['a.yaml', 'b.yaml'], wait: true");
        assertThat(snippet(PlanReleaseStep.class, "{\"name\": \"shop\", \"chart\": \"c\", \"values\": \"{a: 1}\"}"))
                .isEqualTo("planRelease chart: 'c', name: 'shop', values: [a: 1]");
        assertThat(snippet(ListReleasesStep.class, "{\"statuses\": \"failed\", \"limit\": \"\"}"))
                .isEqualTo("listReleases(statuses: ['failed'])");
        assertThat(snippet(ReleaseStatusStep.class, "{\"name\": \"shop\", \"revision\": \"2\"}"))
                .isEqualTo("releaseStatus name: 'shop', revision: 2");
    }

    @Test
    void everyArgumentHasHelp() throws IOException {
        for (Class<? extends Step> step : List.of(
                HelmLikeInstallStep.class,
                PlanReleaseStep.class,
                RollbackReleaseStep.class,
                UninstallReleaseStep.class,
                ReleaseStatusStep.class,
                ListReleasesStep.class)) {
            DescribableModel<?> model = DescribableModel.of(step);
            assertThat(model.getHelp()).as(step.getName()).isNotBlank();
            for (DescribableParameter parameter : model.getParameters()) {
                assertThat(parameter.getHelp()).as(parameter.getName()).isNotBlank();
            }
        }
    }

    @Test
    void fieldsAreCheckedByTheEnginesRules() throws Exception {
        assertThat(check("Name", "Shop")).contains("invalid release name");
        assertThat(check("Name", "shop-$BRANCH")).isEqualTo("<div/>");
        assertThat(check("Namespace", "a.b")).contains("invalid namespace");
        assertThat(check("Timeout", "300")).contains("such as 90s");
        assertThat(check("Timeout", "0s")).contains("longer than zero");
        assertThat(check("Timeout", "1m30s")).isEqualTo("<div/>");
        assertThat(check("Values", "a: 1\nb: c: d")).contains("values:2");
        assertThat(check("SecretValues", "<b>db</b>")).contains("&lt;b&gt;db", "key=value");
        assertThat(check("KubeCluster", "atlantis")).contains("no cluster is named");
    }

    private String check(String field, String value) throws Exception {
        return post("descriptorByName/" + HelmLikeInstallStep.class.getName() + "/check" + field, "value", value);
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

    /** A step with a value other than the default in each argument, so that a new one cannot be left out of the form. */
    private static <S extends Step> S filled(Class<S> type, Set<String> without) {
        Map<String, Object> special = Map.of(
                "values", Map.of("image", Map.of("tag", "<1> & 'yes'"), "replicas", 2, "hosts", List.of("a", "no")),
                "previousValues", "reuse",
                "crds", "skip",
                "cascade", "orphan");
        Map<String, Object> arguments = new LinkedHashMap<>();
        DescribableModel<S> model = DescribableModel.of(type);
        for (DescribableParameter parameter : model.getParameters()) {
            String name = parameter.getName();
            Map<Class<?>, Object> byType = Map.of(
                    boolean.class,
                    true,
                    Integer.class,
                    7,
                    List.class,
                    List.of(name + "=1", "two"),
                    Map.class,
                    Map.of("key", name));
            arguments.put(name, special.getOrDefault(name, byType.getOrDefault(parameter.getErasedType(), name)));
        }
        arguments.keySet().removeAll(without);
        return model.instantiate(arguments, TaskListener.NULL);
    }
}
