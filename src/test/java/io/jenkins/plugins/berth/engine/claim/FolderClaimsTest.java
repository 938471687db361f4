package io.jenkins.plugins.berth.engine.claim;

import static io.jenkins.plugins.berth.engine.claim.Claimers.hold;
import static io.jenkins.plugins.berth.engine.claim.Claimers.request;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class FolderClaimsTest extends HostClaimsContract {
    @TempDir
    Path folder;

    @Override
    HostClaims open() {
        return HostClaims.inFolder(folder.resolve("claims"));
    }

    @Test
    void theClaimOfAProcessThatDiedExpires() {
        try (HostClaims dying = open()) {
            hold(dying, request("dead", "a").lease(Duration.ofSeconds(3)));
        }

        assertThat(hold(claims, request("next", "a")).await().hosts()).containsExactly("a");
    }
}
