package io.jenkins.plugins.berth.jenkins.compatibility;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.plugins.credentials.CredentialsScope;
import hudson.model.Node;
import hudson.remoting.Launcher;
import hudson.remoting.Which;
import hudson.slaves.DumbSlave;
import hudson.util.Secret;
import io.jenkins.plugins.berth.engine.endpoint.Site;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jenkinsci.plugins.plaincredentials.impl.StringCredentialsImpl;
import org.jvnet.hudson.test.SimpleCommandLauncher;

/**
 * A Jenkins home, its agent's workspaces and its namespace, as a fixture holds them or as they are while in use.
 *
 * <p>A paused Pipeline keeps its workspace's path and its namespace in a binary file, each after its length. So the
 * fixture holds placeholders for them, and what takes a placeholder's place is exactly as long.
 */
final class SavedJenkins {
    static final String CLUSTER_CREDENTIALS = "cluster";

    static final String NAMESPACE = "fixture-namespace";
    private static final String AGENT_ROOT = "/agent" + "_".repeat(194);
    private static final String CLUSTER_FILE = "cluster.json";

    private final Site site = new Site();
    final String namespace = site.namespace;
    final Path home;
    final Path agentRoot;

    SavedJenkins(Path emptyDirectory) throws IOException {
        Path directory = emptyDirectory.toRealPath();
        int room = AGENT_ROOT.length() - directory.toString().getBytes(UTF_8).length - 1;
        assertThat(room).as("room for a name in %s", directory).isPositive();
        assertThat(namespace).hasSameSizeAs(NAMESPACE);
        site.deployReplset(1);
        home = Files.createDirectory(directory.resolve("home"));
        agentRoot = Files.createDirectory(directory.resolve("_".repeat(room)));
    }

    /** Every build needs the agent, so none resumes before the credentials of this control plane are there. */
    void connect(TestJenkins j) throws Exception {
        Secret kubeconfig = Secret.fromString(TestCluster.shared().kubeconfigText());
        j.add(j.jenkins, new StringCredentialsImpl(CredentialsScope.GLOBAL, CLUSTER_CREDENTIALS, "", kubeconfig));
        // A paused build keeps its agent's whole environment, so this agent has none.
        String command = "env -i '%s/bin/java' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -jar '%s'"
                .formatted(System.getProperty("java.home"), Which.jarFile(Launcher.class));
        DumbSlave agent = new DumbSlave(TestJenkins.AGENT, agentRoot.toString(), new SimpleCommandLauncher(command));
        agent.setNumExecutors(16);
        agent.setMode(Node.Mode.NORMAL);
        j.jenkins.setNumExecutors(0);
        j.jenkins.addNode(agent);
        j.agent();
    }

    void restoreFrom(Path fixture) throws IOException {
        Map<String, String> replacements = Map.of(NAMESPACE, namespace, AGENT_ROOT, agentRootBytes());
        copy(fixture.resolve("home"), home, replacements, file -> true);
        copy(fixture.resolve("agent"), agentRoot, replacements, file -> true);
        SavedNamespace.restore(Files.readString(fixture.resolve(CLUSTER_FILE)), NAMESPACE, namespace);
    }

    /** Jenkins must have left this home. */
    void saveTo(Path fixture) throws IOException {
        Map<String, String> replacements = Map.of(namespace, NAMESPACE, agentRootBytes(), AGENT_ROOT);
        Path credentials = home.resolve("credentials.xml");
        String element = StringCredentialsImpl.class.getName();
        Files.writeString(
                credentials,
                Files.readString(credentials)
                        .replaceFirst(
                                "(?s)<" + element + "[^>]*>\\s*<scope>GLOBAL</scope>\\s*<id>" + CLUSTER_CREDENTIALS
                                        + "</id>.*?</" + element + ">",
                                ""));
        copy(home, fixture.resolve("home"), replacements, SavedJenkins::isWorthKeeping);
        copy(agentRoot, fixture.resolve("agent"), replacements, file -> file.startsWith("workspace/"));
        Files.writeString(fixture.resolve(CLUSTER_FILE), SavedNamespace.save(namespace, NAMESPACE));
    }

    private static boolean isWorthKeeping(String file) {
        return file.matches(
                "jobs/.*|secrets/(master.key|hudson.util.Secret)|credentials.xml|[^/]*(berth|FlowExecutionList)[^/]*");
    }

    private String agentRootBytes() {
        return new String(agentRoot.toString().getBytes(UTF_8), ISO_8859_1);
    }

    private static void copy(Path from, Path to, Map<String, String> replacements, Predicate<String> wanted)
            throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = from.relativize(file).toString();
                if (wanted.test(name)) {
                    String bytes = Files.readString(file, ISO_8859_1);
                    for (Map.Entry<String, String> replacement : replacements.entrySet()) {
                        bytes = bytes.replace(replacement.getKey(), replacement.getValue());
                    }
                    Path target = to.resolve(name);
                    Files.createDirectories(target.resolve("..").normalize());
                    Files.writeString(target, bytes, ISO_8859_1);
                }
            }
        }
    }
}
