package io.jenkins.plugins.berth.engine.claim;

import static io.jenkins.plugins.berth.engine.claim.Claimers.hold;
import static io.jenkins.plugins.berth.engine.claim.Claimers.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.testing.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileClaimsTest extends HostClaimsContract {
    @TempDir
    Path folder;

    private final Set<String> gone = ConcurrentHashMap.newKeySet();

    @Override
    HostClaims open() {
        return HostClaims.inFile(folder.resolve("claims.json"), holder -> gone.contains(holder.name()));
    }

    @Test
    void theClaimsOfHoldersThatAreGoneAreTakenBack() {
        hold(claims, request("ended", "a"));
        hold(claims, request("deleted", "b"));
        gone.add("ended");
        assertThat(claimNow(request("next", "a"))).containsExactly("a");

        claims.removeAll(holder -> holder.name().equals("deleted"));
        assertThat(claims.status()).isEmpty();
    }

    @Test
    void nothingIsWrittenOnceTheClaimsAreClosed() throws Exception {
        hold(claims, request("ended", "a"));
        claims.close();
        CompletableFuture<Void> asked = new CompletableFuture<>();
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        claims = HostClaims.inFile(folder.resolve("claims.json"), holder -> {
            asked.complete(null);
            return answer.join();
        });
        claims.claim(request("next", "a").build(), Events.NONE);
        asked.join();

        Thread closer = new Thread(claims::close);
        closer.start();
        Eventually.holds(
                "close to wait for the worker",
                () -> closer.getState() == Thread.State.TIMED_WAITING || !closer.isAlive());
        answer.complete(true);
        closer.join();

        assertThat(folder.resolve("claims.json")).content().doesNotContain("ended");
    }

    @Test
    void aDamagedFileIsRefusedRatherThanTakenForEmpty() throws IOException {
        Files.writeString(folder.resolve("claims.json"), "{\"claims\": [{");
        assertThatThrownBy(this::open).isInstanceOf(BerthException.class).hasMessageContaining("claims.json");
    }

    @Test
    void aRequestThatCanNeverBeMetFailsAtOnce() {
        assertThatThrownBy(request("x", "a").count(2)::build)
                .hasMessage("cannot claim 2 hosts: \"rigs\" matches only 1");
        assertThatThrownBy(request("x", "a").count(0)::build).hasMessageContaining("count must be");
        assertThatThrownBy(request("x", "a").pool("a b")::build).hasMessageContaining("pool's name");
    }
}
