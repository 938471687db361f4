package io.jenkins.plugins.berth.jenkins.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.cloudbees.jenkins.plugins.sshcredentials.impl.BasicSSHUserPrivateKey;
import com.cloudbees.plugins.credentials.Credentials;
import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SecretBytes;
import com.cloudbees.plugins.credentials.SystemCredentialsProvider;
import com.cloudbees.plugins.credentials.impl.UsernamePasswordCredentialsImpl;
import hudson.slaves.EnvironmentVariablesNodeProperty;
import hudson.util.Secret;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.endpoint.Endpoints;
import io.jenkins.plugins.berth.engine.endpoint.MonRequest;
import io.jenkins.plugins.berth.engine.endpoint.Site;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import io.jenkins.plugins.berth.jenkins.cluster.NamedCluster;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import io.jenkins.plugins.berth.testing.TestSshd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.plaincredentials.impl.FileCredentialsImpl;
import org.jenkinsci.plugins.plaincredentials.impl.StringCredentialsImpl;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.support.steps.input.InputAction;

/**
 * Somebody who follows the manual: a Jenkins with the credentials and clusters that its examples name, and a job whose
 * workspace is a copy of the examples directory.
 */
final class ManualReader implements AutoCloseable {

    final Site site = new Site();

    private final TestJenkins j;
    private final TestSshd sshd;
    private final WorkflowJob job;
    private final List<Credentials> credentials = new ArrayList<>();
    private final EnvironmentVariablesNodeProperty variables = new EnvironmentVariablesNodeProperty();

    ManualReader(TestJenkins j, Path folder) throws Exception {
        this.j = j;
        sshd = new TestSshd(folder);
        job = j.pipeline("");
        j.copyToWorkspace(Path.of("examples"), job, j.jenkins, "");
        write("hosts.ini", "[webservers]\n" + sshd.inventoryLine("web1") + "\n");
        addCredentials();
        BerthConfiguration.get()
                .setClusters(List.of(
                        cluster("prod", site.namespace),
                        cluster("staging", TestCluster.shared().newNamespace())));
        for (String namespace : List.of("prod", "rook-ceph")) {
            TestCluster.shared()
                    .client()
                    .resource(new NamespaceBuilder()
                            .withNewMetadata()
                            .withName(namespace)
                            .endMetadata()
                            .build())
                    .serverSideApply();
        }
        try (Cluster cluster = Cluster.connect(TestCluster.shared().connection())) {
            new Endpoints(cluster, Events.NONE)
                    .expose(MonRequest.of(List.of("a", "b", "c"))
                            .namespace("rook-ceph")
                            .build());
        }
        site.deployReplset(3);
        variables
                .getEnvVars()
                .putAll(Map.of(
                        "GIT_COMMIT", "0123abc",
                        "BRANCH_NAME", "Fix/Login_",
                        "LC_ALL", "C.UTF-8",
                        "PATH+EXAMPLES", programs(folder.resolve("bin")).toString()));
        j.jenkins.getGlobalNodeProperties().add(variables);
    }

    /** Runs a Jenkinsfile, and answers yes if it asks. */
    WorkflowRun run(String jenkinsfile) throws Exception {
        job.setDefinition(new CpsFlowDefinition(jenkinsfile, true));
        WorkflowRun build = j.begin(job);
        Eventually.holds(
                "the build to end or to ask", () -> !build.isBuilding() || build.getAction(InputAction.class) != null);
        if (build.isBuilding()) {
            j.approve(build);
        }
        return j.assertBuildStatusSuccess(j.waitForCompletion(build));
    }

    private void write(String name, String text) throws IOException, InterruptedException {
        j.jenkins.getWorkspaceFor(job).child(name).write(text, "UTF-8");
    }

    private void addCredentials() throws Exception {
        String kubeconfig =
                TestCluster.shared().kubeconfigText().replace("namespace: default", "namespace: " + site.namespace);
        CredentialsScope global = CredentialsScope.GLOBAL;
        credentials.addAll(List.of(
                new FileCredentialsImpl(
                        global, "prod-cluster", "", "config", SecretBytes.fromRawBytes(kubeconfig.getBytes(UTF_8))),
                new StringCredentialsImpl(global, "shop-db", "", Secret.fromString("the-shop's-password")),
                new UsernamePasswordCredentialsImpl(global, "orders-db", "", "orders", "the-orders-password"),
                new StringCredentialsImpl(
                        global, "ceph-admin", "", Secret.fromString("AQBzZWNyZXQga2V5IG9mIGEgdGVzdCBvbmx5IQ==")),
                new BasicSSHUserPrivateKey(
                        global,
                        "deploy-key",
                        TestSshd.USER,
                        new BasicSSHUserPrivateKey.DirectEntryPrivateKeySource(Files.readString(sshd.key())),
                        "",
                        "")));
        SystemCredentialsProvider.getInstance().getCredentials().addAll(credentials);
    }

    private static NamedCluster cluster(String name, String namespace) {
        NamedCluster cluster = new NamedCluster(name);
        cluster.setCredentialsId("prod-cluster");
        cluster.setNamespace(namespace);
        return cluster;
    }

    /** No database and no Ceph runs in the sandbox, so their clients only check that they were told where to go. */
    private static Path programs(Path bin) throws IOException {
        Files.createDirectories(bin);
        Files.createSymbolicLink(bin.resolve("helm"), Program.HELM.path());
        Files.createSymbolicLink(bin.resolve("ansible-playbook"), Program.ANSIBLE_PLAYBOOK.path());
        Map<String, String> clients = Map.of(
                "mongosh", "echo \"$1\" | grep -q '^mongodb://orders:.*replicaSet=rs0'",
                "ceph", "grep -q mon.host \"$CEPH_CONF\" && grep -q key \"$CEPH_KEYRING\"");
        for (Map.Entry<String, String> client : clients.entrySet()) {
            Path script = Files.writeString(bin.resolve(client.getKey()), "#!/bin/sh\n" + client.getValue() + "\n");
            Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        }
        return bin;
    }

    @Override
    public void close() throws IOException {
        j.jenkins.getGlobalNodeProperties().remove(variables);
        SystemCredentialsProvider.getInstance().getCredentials().removeAll(credentials);
        sshd.close();
    }
}
