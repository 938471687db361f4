package io.jenkins.plugins.berth.jenkins.execution;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Node;
import hudson.remoting.Channel;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.util.List;
import jenkins.security.MasterToSlaveCallable;
import okhttp3.OkHttpClient;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** What an agent gets, and does, ahead of its first step. */
@ExtendWith(SharedJenkins.class)
@Timeout(300)
class FreshAgentTest {
    private TestJenkins j;
    private Node agent;

    @BeforeEach
    void connectAgent(TestJenkins jenkins) throws Exception {
        j = jenkins;
        agent = j.agent(TestCluster.uniqueName());
    }

    @AfterEach
    void removeAgent() throws Exception {
        j.jenkins.removeNode(agent);
    }

    @Test
    void isWarmedForAJobThatHasDeployedWhileThatDoesOtherWork() throws Exception {
        WorkflowJob job = jobThatHasDeployed();
        WorkflowRun build = pausedOnTheAgent(job);

        Eventually.holds("the warm-up", () -> practised() == 6);

        j.approve(build);
        j.assertBuildStatusSuccess(j.waitForCompletion(build));
        assertThat(agent.getChannel().call(new SourceOfOkHttp())).contains("/resource-");
    }

    @Test
    void isNotWarmedForOtherJobsOrBesideThem() throws Exception {
        WorkflowJob deploying = jobThatHasDeployed();
        List<WorkflowRun> builds = List.of(pausedOnTheAgent(j.pipeline("")), pausedOnTheAgent(deploying));

        assertThat(((Channel) agent.getChannel()).getProperty(AgentReadiness.PROPERTY))
                .isNull();

        for (WorkflowRun build : builds) {
            j.approve(build);
            j.assertBuildStatusSuccess(j.waitForCompletion(build));
        }
    }

    private WorkflowJob jobThatHasDeployed() throws Exception {
        WorkflowJob job = j.pipeline(
                """
                node('built-in') {
                  writeFile file: 'a.yaml', text: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}'
                  deployManifests name: 'a', files: ['a.yaml'], namespace: '%s', credentialsId: '%s'
                }
                """
                        .formatted(TestCluster.shared().newNamespace(), j.clusterCredentials()));
        j.buildAndAssertSuccess(job);
        return job;
    }

    private WorkflowRun pausedOnTheAgent(WorkflowJob job) throws Exception {
        job.setDefinition(new CpsFlowDefinition("node('" + agent.getNodeName() + "') { input 'Go on?' }", true));
        WorkflowRun build = j.begin(job);
        j.waitForMessage("Go on?", build);
        return build;
    }

    private int practised() {
        try {
            return agent.getChannel().call(new Practised());
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static final class Practised extends MasterToSlaveCallable<Integer, RuntimeException> {
        private static final long serialVersionUID = 1L;

        @Override
        public Integer call() {
            return AgentWarmUp.PRACTISED.get();
        }
    }

    private static final class SourceOfOkHttp extends MasterToSlaveCallable<String, RuntimeException> {
        private static final long serialVersionUID = 1L;

        @Override
        public String call() {
            return String.valueOf(
                    OkHttpClient.class.getProtectionDomain().getCodeSource().getLocation());
        }
    }
}
