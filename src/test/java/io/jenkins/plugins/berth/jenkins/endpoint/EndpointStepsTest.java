package io.jenkins.plugins.berth.jenkins.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.FilePath;
import hudson.model.Result;
import io.fabric8.kubernetes.api.model.Service;
import io.jenkins.plugins.berth.engine.endpoint.Site;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import java.nio.file.Path;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedJenkins.class)
class EndpointStepsTest {
    private static final String PASSWORD = "s3cr3t p@ss/$HOME";
    private static final String ESCAPED = "s3cr3t%20p%40ss%2F%24HOME";
    private static final String KEY = "AQBzZWNyZXQga2V5IG9mIGEgdGVzdCBvbmx5IQ==";

    private final TestJenkins j;
    private final Site site = new Site();

    EndpointStepsTest(TestJenkins j) {
        this.j = j;
    }

    @Test
    void bothStepsReturnPlainValuesFromAnAgentAndShowThemOnTheBuild() throws Exception {
        j.agent();
        site.deployReplset(2);

        WorkflowRun build = j.buildAndAssertSuccess(
                pipeline(
                        """
                node('remote') {
                  def team = 'shop'
                  def db = exposeReplset cluster: 'orders', replset: 'rs0', type: 'LoadBalancer', members: 2, TARGET,
                      selector: 'app.kubernetes.io/instance=orders', annotations: [team: "${team}", size: 2],
                      memberAnnotations: ['orders-rs0-1:sandbox.berth.jenkins.io/domain': 'lb.example'],
                      sourceRanges: '10.0.0.0/8', trafficPolicy: 'Local', port: 27018, timeout: '2m'
                  def ceph = monEndpoint mons: ['a', 'b'], cephVersion: 'mimic', port: 6790, TARGET
                  echo "got ${db.members[1]} ${db.uri.endsWith('replicaSet=rs0')} ${ceph.mons[1].ip} ${ceph.monHost}"
                }"""));

        String b = site.ipOf("rook-ceph-mon-b");
        String monHost = site.ipOf("rook-ceph-mon-a") + ":6790," + b + ":6790";
        j.assertLogContains("got orders-rs0-1.lb.example:27018 true " + b + " " + monHost, build);
        Service service = site.service("orders-rs0-0");
        assertThat(service.getMetadata().getAnnotations())
                .containsEntry("team", "shop")
                .containsEntry("size", "2");
        assertThat(service.getSpec().getLoadBalancerSourceRanges()).containsExactly("10.0.0.0/8");
        assertThat(service.getSpec().getExternalTrafficPolicy()).isEqualTo("Local");
        assertThat(j.browser().getPage(build).asNormalizedText())
                .contains(
                        "MongoDB replica set rs0 of cluster orders",
                        "lb.example:27018/?replicaSet=rs0",
                        "Service orders-rs0-1: created",
                        monHost);
        assertThat(j.browser()
                        .goTo(build.getUrl() + "api/json", "application/json")
                        .getWebResponse()
                        .getContentAsString())
                .contains("\"address\":\"" + monHost + "\"", "\"rook-ceph-mon-a\":\"created\"");
    }

    @Test
    void blocksBindMaskedSecretsThatSurviveARestartAndAreNeverSaved() throws Exception {
        j.agent();
        site.deployReplset(1);
        WorkflowRun build = j.begin(pipeline(
                """
                node('remote') {
                  withReplset(cluster: 'orders', replset: 'rs0', type: 'ClusterIP', databaseCredentialsId: 'LOGIN', TARGET) {
                    withMonEndpoint(mons: 'a', cephCredentialsId: 'CEPHKEY', cephUser: 'client.ci', TARGET) {
                      input 'Restart now'
                      echo env.MONGODB_URI
                      sh '''printf %s "$MONGODB_URI" > uri; printf %s "$CEPH_KEYRING" > where
                            echo "$MONGODB_URI" | cut -d@ -f1; cat "$CEPH_CONF" "$CEPH_KEYRING"; ls -l "$CEPH_KEYRING"
                            cp "$CEPH_KEYRING" keyring; echo "args: $CEPH_ARGS"'''
                    }
                  }
                  echo "afterwards: ${env.MONGODB_URI}"
                }"""
                        .replace("LOGIN", j.login("shop", PASSWORD))
                        .replace("CEPHKEY", j.secretText(KEY + "\n"))));
        j.waitForMessage("Restart now", build);

        j.restart();
        build = j.reloaded(build);
        assertThat(build.getRootDir().toPath().resolve("program.dat")).exists();
        assertThat(TestJenkins.everythingSavedOf(build)).doesNotContain("s3cr3t", KEY);
        FilePath workspace = j.agent().getWorkspaceFor(build.getParent());
        j.approve(build);
        j.assertBuildStatusSuccess(j.waitForCompletion(build));

        assertThat(workspace.child("uri").readToString())
                .isEqualTo("mongodb://shop:" + ESCAPED + "@" + site.ipOf("orders-rs0-0") + ":27017/?replicaSet=rs0");
        assertThat(workspace.child("keyring").readToString()).isEqualTo("[client.ci]\n\tkey = " + KEY + "\n");
        assertThat(Path.of(workspace.child("where").readToString())).doesNotExist();
        assertThat(TestJenkins.getLog(build))
                .contains("mongodb://shop:****", "key = ****", "-rw-------", "args: --id ci", "afterwards: null")
                .contains("mon_host = [v2:" + site.ipOf("rook-ceph-mon-a"));
        assertThat(TestJenkins.everythingSavedOf(build)).doesNotContain("s3cr3t", KEY);
        assertThat(build.getActions(EndpointAction.class)).hasSize(2);
    }

    @Test
    void anAbortEndsAWaitOrABlockAndLeavesNoKeyring() throws Exception {
        WorkflowRun waiting = j.begin(pipeline("exposeReplset cluster: 'orders', replset: 'rs0', TARGET"));
        WorkflowRun inBlock = j.begin(pipeline(
                """
                node {
                  withMonEndpoint(mons: ['a'], cephCredentialsId: 'LOGIN', TARGET) {
                    echo "keyring=${env.CEPH_KEYRING} ${env.CEPH_ARGS}"
                    input 'Abort now'
                  }
                }"""
                        .replace("LOGIN", j.login("rbd", KEY))));
        j.waitForMessage("Waiting for a pod labelled", waiting);
        j.waitForMessage("Abort now", inBlock);
        Path keyring = Path.of(TestJenkins.getLog(inBlock).replaceFirst("(?s).*keyring=(.*) --id rbd.*", "$1"));
        assertThat(keyring).content().contains(KEY);

        for (WorkflowRun build : List.of(waiting, inBlock)) {
            build.doStop();
            j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(build));
        }

        assertThat(keyring).doesNotExist();
    }

    @Test
    void badArgumentsAndCredentialsFailBeforeAnythingIsMadeAndADryRunMakesNothing() throws Exception {
        WorkflowRun build = j.buildAndAssertSuccess(pipeline(
                """
                def attempt(step) { try { step() } catch (e) { echo "refused: ${e.message}" } }
                attempt { exposeReplset cluster: 'orders', replset: 'rs0', type: 'Ingress', TARGET }
                attempt { exposeReplset cluster: 'orders', replset: 'rs0', type: 'NodePort', nodePorts: [a: 'x'], TARGET }
                attempt { withReplset(cluster: 'orders', replset: 'rs0', databaseCredentialsId: 'TEXT', TARGET) {} }
                attempt { node { withMonEndpoint(mons: 'a', cephCredentialsId: 'TEXT', TARGET) {} } }
                echo "dry: <${monEndpoint(mons: 'a, b', dryRun: true, TARGET).monHost}>"
                """
                        .replace("TEXT", j.secretText("hunter2"))));

        assertThat(TestJenkins.getLog(build))
                .contains("refused: the type must be one of", "refused: nodePorts: the node port of a must be a number")
                .contains("must be a username with password", "refused: the Ceph key must be")
                .contains("rook-ceph-mon-b created (dry run)", "dry: <>")
                .doesNotContain("hunter2");
        assertThat(site.serviceNames()).isEmpty();
        assertThat(build.getActions(EndpointAction.class)).isEmpty();
    }

    private WorkflowJob pipeline(String script) throws Exception {
        return j.pipeline(script.replace(
                "TARGET", "namespace: '" + site.namespace + "', credentialsId: '" + j.clusterCredentials() + "'"));
    }
}
