package io.jenkins.plugins.berth.jenkins.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;

@ExtendWith(SharedJenkins.class)
class StableForTest {
    @Test
    void itImpliesAWaitThatWatchesForRestarts(TestJenkins j) throws Exception {
        Shop shop = new Shop(j);

        String log = JenkinsRule.getLog(j.buildAndAssertSuccess(
                shop.onAgent("helmLikeInstall(shop + [stableFor: '1s', values: [fault: 'none']])")));

        assertThat(log).contains("watching for 1s that no container restarts");
    }
}
