package io.jenkins.plugins.berth.jenkins.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.Launcher;
import hudson.LauncherDecorator;
import hudson.Proc;
import hudson.model.Node;
import hudson.model.Result;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;

/** A kubeconfig's login program that exists only behind a launcher's decoration, as it does in a container. */
@ExtendWith(SharedJenkins.class)
class LoginProgramTest {
    private final TestJenkins j;
    private final TestCluster cluster = TestCluster.shared();
    private final Container container = new Container();

    @TempDir
    Path tools;

    /** Like the Kubernetes plugin's, it drops standard input and merges standard error into the output. */
    private final class Container extends LauncherDecorator {
        @Override
        public Launcher decorate(Launcher launcher, Node node) {
            return new Launcher.DecoratedLauncher(launcher) {
                @Override
                public Proc launch(ProcStarter starter) throws IOException {
                    List<String> words = new ArrayList<>(List.of("env", "PATH=" + tools + ":/usr/bin:/bin"));
                    words.addAll(starter.cmds());
                    return super.launch(starter.cmds(words).stdin(null).stderr(null));
                }
            };
        }
    }

    LoginProgramTest(TestJenkins j) throws Exception {
        this.j = j;
        j.agent();
    }

    @AfterEach
    void leaveTheContainer() {
        LauncherDecorator.all().remove(container);
    }

    @Test
    void itIsFoundThroughTheLauncherAndGetsTheBuildsVariablesAndDirectory() throws Exception {
        String script = listingWith(
                """
                echo "asked in ${PWD##*/} with [$1] [$FROM_BUILD] [$FROM_KUBECONFIG]" >&2
                echo '{"status": {"token": "TOKEN"}}'
                """
                        .replace("TOKEN", cluster.token()));
        j.assertLogContains(
                "\"cloud-login\" cannot be found", j.buildAndAssertStatus(Result.FAILURE, j.pipeline(script)));

        LauncherDecorator.all().add(container);
        WorkflowRun build = j.buildAndAssertSuccess(j.pipeline(script));

        assertThat(JenkinsRule.getLog(build))
                .contains("asked in sub with [it's $HOME] [a$$b] [\"$x\" `y`]")
                .doesNotContain(cluster.token());
        assertThat(j.agent().getWorkspaceFor(build.getParent()).child("sub@tmp").list())
                .isEmpty();
    }

    @Test
    void itsPromptIsShownWhileItWaitsAndAnAbortEndsIt() throws Exception {
        LauncherDecorator.all().add(container);
        WorkflowRun build =
                j.begin(j.pipeline(listingWith("echo \"enter the code $$ at the portal\" >&2; exec sleep 600")));
        j.waitForMessage("at the portal", build);
        ProcessHandle program = ProcessHandle.of(
                        Long.parseLong(JenkinsRule.getLog(build).replaceFirst("(?s).*enter the code (\\d+).*", "$1")))
                .orElseThrow();

        build.doStop();

        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(build));
        Eventually.holds("the program's end", () -> program.info().command().isEmpty());
    }

    /** The kubeconfig is named relative to the step's directory. */
    private String listingWith(String program) throws IOException {
        Path file = Files.writeString(tools.resolve("cloud-login"), "#!/bin/sh\n" + program);
        assertThat(file.toFile().setExecutable(true)).isTrue();
        String user =
                "exec: {command: cloud-login, args: [\"it's $HOME\"], env: [{name: FROM_KUBECONFIG, value: '\"$x\" `y`'}]}";
        String kubeconfig = cluster.kubeconfigText().replaceFirst("token: \\S+", Matcher.quoteReplacement(user));
        return """
                node('%s') { dir('sub') {
                    writeFile file: 'kube/config', encoding: 'Base64', text: '%s'
                    withEnv(['KUBECONFIG=kube/config', 'FROM_BUILD=a$$b']) { listReleases() }
                } }
                """
                .formatted(TestJenkins.AGENT, Base64.getEncoder().encodeToString(kubeconfig.getBytes(UTF_8)));
    }
}
