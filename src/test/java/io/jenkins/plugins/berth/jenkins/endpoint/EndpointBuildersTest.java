package io.jenkins.plugins.berth.jenkins.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Run;
import hudson.model.StringParameterDefinition;
import hudson.tasks.Builder;
import hudson.tasks.Shell;
import io.jenkins.plugins.berth.engine.endpoint.Site;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedJenkins.class)
class EndpointBuildersTest {
    private final TestJenkins j;

    EndpointBuildersTest(TestJenkins j) {
        this.j = j;
    }

    @Test
    void freestyleStepsExpandVariablesAndExportTheirResults() throws Exception {
        Site site = new Site();
        site.deployReplset(1);
        ExposeReplsetStep replset = new ExposeReplsetStep("$DB", "rs0");
        replset.setType("ClusterIP");
        replset.setAnnotations(Map.of("build", "$BUILD_NUMBER"));
        MonEndpointStep mons = new MonEndpointStep(List.of("$MONS"));
        mons.setMsgr2Only(true);
        for (EndpointStep step : List.of(replset, mons)) {
            step.setNamespace(site.namespace);
            step.setCredentialsId(j.clusterCredentials());
        }
        FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
        job.addProperty(new ParametersDefinitionProperty(
                new StringParameterDefinition("DB", "orders"), new StringParameterDefinition("MONS", "a b")));
        job.getBuildersList()
                .addAll(List.of(
                        new ExposeReplsetBuilder(replset),
                        new MonEndpointBuilder(mons),
                        new Shell("echo \"got $MONGODB_URI $CEPH_MON_HOST\"")));

        Run<?, ?> build = j.buildAndAssertSuccess(job);

        j.assertLogContains(
                "got mongodb://" + site.ipOf("orders-rs0-0") + ":27017/?replicaSet=rs0 [v2:"
                        + site.ipOf("rook-ceph-mon-a") + ":3300],[v2:" + site.ipOf("rook-ceph-mon-b") + ":3300]",
                build);
        assertThat(site.service("orders-rs0-0").getMetadata().getAnnotations()).containsEntry("build", "1");
        assertThat(j.browser().getPage(build).asNormalizedText()).contains("Ceph monitors a, b");
    }

    @Test
    void savingAJobsFormKeepsEveryArgumentAndAddsNone() throws Exception {
        ExposeReplsetStep replset = new ExposeReplsetStep("orders", "rs0");
        replset.setType("LoadBalancer");
        replset.setMembers(3);
        replset.setPort(27018);
        replset.setSelector(Map.of("app", "mongo"));
        replset.setDnsSuffix("svc.example");
        replset.setTrafficPolicy("Local");
        replset.setAnnotations(Map.of("tags", "env=prod,team=<b>"));
        replset.setMemberAnnotations(Map.of("orders-rs0-0:zone", "west"));
        replset.setNodePorts(Map.of("orders-rs0-0", "30017"));
        replset.setSourceRanges(List.of("10.0.0.0/8", "fd00::/8"));
        replset.setPublishNotReadyAddresses(false);
        replset.setIpFamily("IPv6");
        replset.setTimeout("90s");
        replset.setDryRun(true);
        MonEndpointStep mons = new MonEndpointStep(List.of("a", "b"));
        mons.setCephVersion("reef");
        mons.setPort(6790);
        mons.setMsgr2Only(true);
        mons.setOwner("v1/ConfigMap/ceph");
        mons.setIpFamily("IPv4");
        mons.setDryRun(true);
        List<Builder> builders = List.of(
                new ExposeReplsetBuilder(replset),
                new ExposeReplsetBuilder(new ExposeReplsetStep("orders", "rs0")),
                new MonEndpointBuilder(mons),
                new MonEndpointBuilder(new MonEndpointStep(List.of("a"))));
        FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
        job.getBuildersList().addAll(builders);

        j.configRoundtrip(job);
        job.doReload();

        assertThat(job.getBuilders()).usingRecursiveComparison().isEqualTo(builders);
    }

    @Test
    void theSnippetGeneratorWritesListsMapsAndBlocks() throws Exception {
        assertThat(snippet(
                        WithReplsetStep.class,
                        Map.of(
                                "cluster",
                                "orders",
                                "replset",
                                "rs0",
                                "selector",
                                "a=b\r\n",
                                "publishNotReadyAddresses",
                                true,
                                "databaseCredentialsId",
                                "db")))
                .startsWith(
                        "withReplset(cluster: 'orders', databaseCredentialsId: 'db', replset: 'rs0', selector: [a: 'b']) {");
        assertThat(snippet(MonEndpointStep.class, Map.of("mons", "a\nb", "cephVersion", "reef", "port", "")))
                .isEqualTo("monEndpoint cephVersion: 'reef', mons: ['a', 'b']");
    }

    @ParameterizedTest
    @ValueSource(
            classes = {ExposeReplsetStep.class, WithReplsetStep.class, MonEndpointStep.class, WithMonEndpointStep.class
            })
    void everyArgumentHasHelp(Class<? extends Step> step) throws IOException {
        DescribableModel<?> model = DescribableModel.of(step);

        assertThat(model.getHelp()).isNotBlank();
        assertThat(model.getParameters())
                .allSatisfy(argument -> assertThat(argument.getHelp()).isNotBlank());
    }

    @Test
    void fieldsAreCheckedByTheEnginesRules() throws Exception {
        assertThat(check(ExposeReplsetStep.class, "Cluster", "Orders")).contains("lower-case");
        assertThat(check(ExposeReplsetStep.class, "Cluster", "$DB")).isEqualTo("<div/>");
        assertThat(check(ExposeReplsetStep.class, "MemberAnnotations", "a=b")).contains("POD:KEY");
        assertThat(check(MonEndpointStep.class, "Mons", "a, a")).contains("named twice");
        assertThat(check(MonEndpointStep.class, "CephVersion", "<b>")).contains("&lt;b&gt;");
    }

    private String check(Class<? extends Step> step, String field, String value) throws IOException {
        FreeStyleProject job = j.createFreeStyleProject();
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("DB", "")));
        return post(job.getUrl() + "descriptorByName/" + step.getName() + "/check" + field, Map.of("value", value));
    }

    private String snippet(Class<? extends Step> step, Map<String, Object> fields) throws IOException {
        Map<String, Object> form = new HashMap<>(fields);
        form.put("stapler-class", step.getName());
        return post("pipeline-syntax/generateSnippet", Map.of("json", Json.write(form)));
    }

    private String post(String path, Map<String, String> form) throws IOException {
        return j.post(j.browser(), path, form).getContentAsString().strip();
    }
}
