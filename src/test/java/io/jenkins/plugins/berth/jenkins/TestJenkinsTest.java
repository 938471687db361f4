package io.jenkins.plugins.berth.jenkins;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedJenkins.class)
class TestJenkinsTest {
    @Test
    void listensOnLoopbackOnlyAndCallsNobody(TestJenkins j) throws Exception {
        assertThat(InetAddress.getByName(j.listeningHost()).isLoopbackAddress()).isTrue();
        assertThat(j.jenkins.getTcpSlaveAgentListener()).isNull();
        assertThat(j.jenkins.getUpdateCenter().getSiteList()).isEmpty();
        assertThat(j.jenkins.isUsageStatisticsCollected()).isFalse();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().contains("JavaNetReverseProxy"));
    }

    @Test
    void runsPipelinesOnAnAgentInAnotherProcess(TestJenkins j) throws Exception {
        assertThat(j.agent().getRootPath().isRemote()).isTrue();

        WorkflowRun build = j.buildAndAssertSuccess(j.pipeline("node('remote') { echo \"on $NODE_NAME\" }"));

        j.assertLogContains("on remote", build);
    }
}
