package io.jenkins.plugins.berth.jenkins.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.claim.Holder;
import io.jenkins.plugins.berth.engine.claim.HostClaim;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** The ways of leaking or dropping a claim that lie outside its block. */
@ExtendWith(SharedJenkins.class)
@Timeout(180)
class ClaimEndingsTest {
    private final String pool = TestCluster.uniqueName();
    private TestJenkins j;

    @BeforeEach
    void setUp(TestJenkins jenkins) throws IOException {
        j = jenkins;
        j.jenkins.setNumExecutors(8);
    }

    @Test
    void savingAConfigurationKeepsAClaimAndDeletingTheJobEndsIt() throws Exception {
        WorkflowRun holder = j.waitForMessage("Hold?", begin());

        j.jenkins.save();
        holder.getParent().save();
        assertThat(holders()).containsExactly(holder.getFullDisplayName());

        holder.getParent().delete();
        Eventually.holds("the claim to end", () -> holders().isEmpty());
    }

    @Test
    void aBuildThatIsAbortedAsItsHostComesFreeLeavesNoClaim() throws Exception {
        WorkflowRun first = j.waitForMessage("Hold?", begin());
        WorkflowRun second = j.waitForMessage("rig is held by", begin());

        first.doStop();
        second.doStop();

        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(first));
        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(second));
        Eventually.holds("the claims to end", () -> holders().isEmpty());
    }

    @Test
    void theClaimOfABuildThatNoLongerExistsIsTakenBack() throws Exception {
        Holder lost = new Holder(Holder.Kind.BUILD, "step/crashed#1", "crashed #1");
        ClaimRequest request =
                ClaimRequest.of(lost, "all", List.of("rig")).pool(pool).build();
        try (HostClaim stale = ControllerClaims.get().claims().claim(request, Events.NONE)) {
            stale.await();

            WorkflowRun next = j.waitForMessage("Hold?", begin());

            assertThat(holders()).containsExactly(next.getFullDisplayName());
            j.approve(next);
            j.assertBuildStatusSuccess(j.waitForCompletion(next));
        }
    }

    private WorkflowRun begin() throws Exception {
        return j.begin(j.pipeline("node { claimAnsibleHost(inventoryText: 'rig ansible_user=u', pool: '" + pool
                + "') { input 'Hold?' } }"));
    }

    private List<String> holders() {
        return ControllerClaims.get().claims().status().stream()
                .filter(claim -> claim.pool().equals(pool))
                .map(claim -> claim.holder().name())
                .toList();
    }
}
