package io.jenkins.plugins.berth.jenkins;

import com.cloudbees.plugins.credentials.CredentialsProvider;
import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SecretBytes;
import com.cloudbees.plugins.credentials.common.StandardCredentials;
import com.cloudbees.plugins.credentials.domains.Domain;
import com.cloudbees.plugins.credentials.impl.UsernamePasswordCredentialsImpl;
import hudson.EnvVars;
import hudson.FilePath;
import hudson.Util;
import hudson.model.Computer;
import hudson.model.Item;
import hudson.model.ModelObject;
import hudson.model.Node;
import hudson.model.Run;
import hudson.model.TopLevelItem;
import hudson.security.AuthorizationStrategy;
import hudson.security.SecurityRealm;
import hudson.slaves.DumbSlave;
import hudson.slaves.RetentionStrategy;
import hudson.util.Secret;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jetty.server.ServerConnector;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.WebResponse;
import org.htmlunit.html.HtmlPage;
import org.htmlunit.util.NameValuePair;
import org.jenkinsci.plugins.plaincredentials.impl.FileCredentialsImpl;
import org.jenkinsci.plugins.plaincredentials.impl.StringCredentialsImpl;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution;
import org.jenkinsci.plugins.workflow.support.steps.input.InputAction;
import org.junit.runner.Description;
import org.jvnet.hudson.test.JenkinsRule;

/**
 * A real Jenkins on loopback that calls nobody. Get it as a parameter from {@link SharedJenkins}, and not through the
 * harness's own extensions: those open an update-centre proxy on every interface.
 */
public final class TestJenkins extends JenkinsRule {
    /** The name and label of {@link #agent()}. */
    public static final String AGENT = "remote";

    /** The harness gives a page 90 seconds and a returning agent 15, which a loaded machine can miss. */
    private static final int PATIENCE_MILLIS = 300_000;

    private static final long USUAL_WAIT_FOR_AGENT = 15_000;

    private final Path home;

    TestJenkins() throws IOException {
        System.setProperty("hudson.model.UpdateCenter.never", "true");
        System.setProperty("hudson.model.DownloadService.never", "true");
        System.setProperty("hudson.model.UsageStatistics.disabled", "true");
        // The port for inbound agents would be open on every interface.
        System.setProperty("jenkins.model.Jenkins.slaveAgentPort", "-1");
        home = Files.createTempDirectory("jenkins-home");
        with(home::toFile);
        testDescription = Description.createSuiteDescription(TestJenkins.class);
    }

    @Override
    protected void configureUpdateCenter() {
        jenkins.getUpdateCenter().getSites().clear();
    }

    /** Shuts Jenkins down and starts it on the same home and port. Look jobs and builds up again afterwards. */
    @Override
    public void restart() throws Exception {
        after();
        jenkins = null;
        awaitAgentsFor(PATIENCE_MILLIS);
        start();
    }

    /** Like {@link #restart()}, but on another home until {@link #returnHome()}. */
    public void restartIn(Path otherHome) throws Exception {
        with(otherHome::toFile);
        restart();
    }

    public void returnHome() throws Exception {
        restartIn(home);
    }

    void start() {
        try {
            before();
        } catch (Throwable e) {
            throw new IllegalStateException("Jenkins did not start", e);
        }
    }

    String listeningHost() {
        return ((ServerConnector) server.getConnectors()[0]).getHost();
    }

    void stop() throws Exception {
        after();
        Util.deleteRecursive(home.toFile());
    }

    /** Undoes what a test did to security, so that the next one is not locked out, and the patience of a restart. */
    void open() {
        awaitAgentsFor(USUAL_WAIT_FOR_AGENT);
        if (jenkins.isUseSecurity()) {
            jenkins.setAuthorizationStrategy(AuthorizationStrategy.UNSECURED);
            jenkins.setSecurityRealm(SecurityRealm.NO_AUTHENTICATION);
        }
    }

    /** An agent in a process of its own, online. Tests share it, since a new one must load every class again. */
    public Node agent() throws Exception {
        return agent(AGENT);
    }

    /** The agent of that name, which is made if there is none. */
    public Node agent(String name) throws Exception {
        Node agent = jenkins.getNode(name);
        if (agent == null) {
            // The optimising compiler costs a short-lived JVM more than it gains.
            EnvVars options = new EnvVars("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
            DumbSlave created = new DumbSlave(
                    name,
                    new File(jenkins.getRootDir(), "agent-work-dirs/" + name).toString(),
                    createComputerLauncher(options));
            // A computer takes its number of executors when its node is added.
            created.setNumExecutors(4);
            created.setMode(Node.Mode.EXCLUSIVE);
            created.setRetentionStrategy(RetentionStrategy.NOOP);
            jenkins.addNode(created);
            agent = created;
        }
        Computer computer = agent.toComputer();
        if (computer.isOffline()) {
            computer.connect(false).get();
        }
        Eventually.holds("the agent to be online", computer::isOnline);
        return agent;
    }

    /** A new job with this script, in the Groovy sandbox. */
    public WorkflowJob pipeline(String script) throws Exception {
        WorkflowJob job = createProject(WorkflowJob.class, TestCluster.uniqueName());
        job.setDefinition(new CpsFlowDefinition(script, true));
        return job;
    }

    /** Starts a build, and returns without waiting for its end. */
    public WorkflowRun begin(WorkflowJob job) throws Exception {
        return job.scheduleBuild2(0).waitForStart();
    }

    /** Waits for the build's {@code input} step and lets it proceed. */
    public void approve(WorkflowRun build) throws Exception {
        waitForMessage("Proceed", build);
        build.getAction(InputAction.class).getExecutions().get(0).doProceedEmpty();
    }

    /** Styles do not matter to these tests, and parsing them is most of the time that a page takes. */
    @Override
    public WebClient createWebClient() {
        WebClient client = super.createWebClient();
        client.getOptions().setCssEnabled(false);
        client.getOptions().setTimeout(PATIENCE_MILLIS);
        return client;
    }

    /** HtmlUnit fills menus on a thread of its own, and the harness would submit one that is half filled. */
    @Override
    public <P extends Item> P configRoundtrip(P job) throws Exception {
        try (WebClient client = createWebClient()) {
            HtmlPage page = client.getPage(job, "configure");
            Eventually.holds("the menus to be filled", () -> page.querySelectorAll(".select-ajax-pending")
                    .isEmpty());
            client.waitForBackgroundJavaScriptStartingBefore(1000);
            submit(page.getFormByName("config"));
        }
        return job;
    }

    /** A quick client: it runs no script and returns error pages instead of throwing. */
    public WebClient browser() {
        WebClient client = createWebClient().withJavaScriptEnabled(false).withThrowExceptionOnFailingStatusCode(false);
        client.getOptions().setPrintContentOnFailingStatusCode(false);
        return client;
    }

    /** Waits until the main panel of a page shows all these texts. */
    public void awaitPage(String path, String... texts) {
        Eventually.value(path + " to show " + List.of(texts), () -> mainPanel(path), html -> Stream.of(texts)
                .allMatch(html::contains));
    }

    private String mainPanel(String path) {
        try (WebClient client = browser()) {
            String html = client.loadWebResponse(new WebRequest(new URL(getURL(), path)))
                    .getContentAsString();
            return html.substring(html.indexOf("id=\"main-panel\""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends a form, with a crumb, to a path under Jenkins' address. */
    public WebResponse post(WebClient client, String path, Map<String, String> form) throws IOException {
        WebRequest request = new WebRequest(new URL(getURL(), path), HttpMethod.POST);
        request.setCharset(StandardCharsets.UTF_8);
        request.setRequestParameters(form.entrySet().stream()
                .map(field -> new NameValuePair(field.getKey(), field.getValue()))
                .toList());
        return client.loadWebResponse(client.addCrumb(request));
    }

    /** The same build, as Jenkins has loaded it since a restart. */
    public WorkflowRun reloaded(WorkflowRun build) {
        return jenkins.getItemByFullName(build.getParent().getFullName(), WorkflowJob.class)
                .getBuildByNumber(build.getNumber());
    }

    /** Copies a folder into the job's workspace on a node, under the given name. */
    public void copyToWorkspace(Path folder, TopLevelItem job, Node node, String name) throws Exception {
        new FilePath(folder.toFile()).copyRecursiveTo(node.getWorkspaceFor(job).child(name));
    }

    /** The ID of new global credentials with the shared control plane's kubeconfig. */
    public String clusterCredentials() throws IOException {
        return secretFile(TestCluster.shared().kubeconfigText());
    }

    /** The ID of new global credentials. */
    public String secretFile(String content) throws IOException {
        return add(
                jenkins,
                new FileCredentialsImpl(
                        CredentialsScope.GLOBAL,
                        TestCluster.uniqueName(),
                        "",
                        "file",
                        SecretBytes.fromRawBytes(content.getBytes(StandardCharsets.UTF_8))));
    }

    /** The ID of new global credentials. */
    public String secretText(String text) throws IOException {
        return secretText(jenkins, text);
    }

    /** The ID of new credentials in a folder. */
    public String secretText(ModelObject owner, String text) throws IOException {
        return add(
                owner,
                new StringCredentialsImpl(
                        CredentialsScope.GLOBAL, TestCluster.uniqueName(), "", Secret.fromString(text)));
    }

    /** The ID of new global credentials. */
    public String login(String user, String password) throws Exception {
        return add(
                jenkins,
                new UsernamePasswordCredentialsImpl(
                        CredentialsScope.GLOBAL, TestCluster.uniqueName(), "", user, password));
    }

    /** Stores credentials with Jenkins or a folder, and returns their ID. */
    public String add(ModelObject owner, StandardCredentials credentials) throws IOException {
        CredentialsProvider.lookupStores(owner).iterator().next().addCredentials(Domain.global(), credentials);
        return credentials.getId();
    }

    /**
     * Everything that Jenkins keeps of a build, as one text in which to look for secrets. Jenkins saves by renaming
     * temporary files, also just after a build's end, so this reads until no file has gone from under it.
     */
    public static String everythingSavedOf(Run<?, ?> build) throws IOException {
        return Eventually.value(
                        "the files of " + build + " to stay",
                        () -> readAll(build.getRootDir().toPath()),
                        Optional::isPresent)
                .orElseThrow();
    }

    private static Optional<String> readAll(Path directory) {
        StringBuilder saved = new StringBuilder();
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(file -> !Files.isDirectory(file)).toList()) {
                saved.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
            return Optional.of(saved.toString());
        } catch (IOException | UncheckedIOException e) {
            if (e instanceof NoSuchFileException || e.getCause() instanceof NoSuchFileException) {
                return Optional.empty();
            }
            throw new IllegalStateException("cannot read " + directory, e);
        }
    }

    private static void awaitAgentsFor(long millis) {
        ExecutorStepExecution.TIMEOUT_WAITING_FOR_NODE_MILLIS = millis;
    }
}
