package io.jenkins.plugins.berth.engine.claim;

import static io.jenkins.plugins.berth.engine.claim.Claimers.enqueue;
import static io.jenkins.plugins.berth.engine.claim.Claimers.hold;
import static io.jenkins.plugins.berth.engine.claim.Claimers.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.testing.Eventually;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What holds wherever claims are kept. */
@Timeout(180)
abstract class HostClaimsContract {
    HostClaims claims;

    /** Opens the same claims each time, as a restarted process would. */
    abstract HostClaims open();

    @BeforeEach
    void openClaims() {
        claims = open();
    }

    @AfterEach
    void closeClaims() {
        claims.close();
    }

    @Test
    void waitersAreServedInOrderAndOneForSeveralHostsIsNotOvertaken() {
        HostClaim first = hold(claims, request("first", "a"));
        HostClaim both = enqueue(claims, request("both", "a", "b").count(2));
        HostClaim late = enqueue(claims, request("late", "b"));
        hold(claims, request("unrelated", "c")).close();
        hold(claims, request("elsewhere", "a").pool("other")).close();
        Eventually.holds("the others to leave", () -> claims.status().size() == 3);
        assertThat(claims.status())
                .extracting(
                        status -> status.holder().name() + " " + status.state().label() + " " + status.subject())
                .containsExactly("first holding a", "both waiting 2 of rigs", "late waiting 1 of rigs");

        first.close();
        assertThat(both.await().hosts()).containsExactly("a", "b");
        assertThat(late.granted()).isNotDone();
        both.close();
        assertThat(late.await().hosts()).containsExactly("b");
        late.close();
        Eventually.holds("no claim to be left", () -> claims.status().isEmpty());
    }

    @Test
    void aWaiterIsToldWhoHoldsWhatUntilItGivesUp() {
        hold(claims, request("first", "a"));
        List<String> told = new CopyOnWriteArrayList<>();
        try (HostClaim patient = claims.claim(request("patient", "a").build(), Events.toLines(told::add))) {
            Eventually.holds("a report", () -> told.contains("Waiting for a host of \"rigs\": a is held by first"));
            assertThat(patient.granted()).isNotDone();
            assertThatThrownBy(() -> claimNow(request("hasty", "a")))
                    .hasMessage("cannot claim a host of \"rigs\": a is held by first; 1 ahead in the queue");
        }
        try (HostClaim brief = claims.claim(
                request("brief", "a").timeout(Duration.ofMillis(300)).build(), Events.NONE)) {
            assertThatThrownBy(brief::await).hasMessageContaining("timed out after 300ms: a is held by first");
        }
        Eventually.holds("the waiters to leave", () -> claims.status().size() == 1);
    }

    @Test
    void asManyClaimersAsHostsAllSucceedWithoutWaiting() {
        List<String> hosts = List.of("a", "b", "c", "d", "e", "f");
        List<HostClaim> all = hosts.stream()
                .map(name ->
                        claims.claim(request(name, hosts).timeout(Duration.ZERO).build(), Events.NONE))
                .toList();

        assertThat(all).flatExtracting(claim -> claim.await().hosts()).containsExactlyInAnyOrderElementsOf(hosts);
    }

    @Test
    void aHolderThatAsksAgainGetsItsHostAndKeepsItUntilItsLastUseEnds() {
        HostClaim first = hold(claims, request("same", "a", "b", "c"));
        HostClaim.Grant grant = first.await();
        Eventually.holds(
                "the grant to show", () -> !claims.status().get(0).hosts().isEmpty());
        HostClaim again = hold(claims, request("same", "a", "b", "c", "d"));

        assertThat(again.await()).isEqualTo(grant);
        assertThat(claimNow(request("nested", "a", "b", "c").inside(Map.of("BERTH_CLAIMS", "x," + grant.id()))))
                .isEqualTo(grant.hosts());
        first.close();
        assertThatThrownBy(() -> claimNow(request("other", grant.hosts()))).hasMessageContaining("held by same");
        again.close();
        assertThat(claimNow(request("other", grant.hosts()))).isEqualTo(grant.hosts());
    }

    @Test
    void claimsInsideAClaimShareItsHostsWithNobodyAndPassThoseWhoWaitForIt() {
        HostClaim outer = hold(claims, request("outer", "a", "b").count(2));
        Map<String, String> inside = Map.of("BERTH_CLAIMS", outer.await().id());
        HostClaim outsider = enqueue(claims, request("outsider", "a", "c").count(2));

        HostClaim one = hold(claims, request("one", "a").inside(inside));
        HostClaim two = hold(claims, request("two", "a", "b", "c").inside(inside));
        HostClaim three = hold(claims, request("three", "a", "b", "c").inside(inside));
        HostClaim four = enqueue(claims, request("four", "a").inside(inside));

        assertThat(two.await().hosts()).containsExactly("b");
        assertThat(three.await().hosts()).containsExactly("c");
        assertThat(claimNow(request("deeper", "a")
                        .inside(Map.of(
                                "BERTH_CLAIMS",
                                outer.await().id() + "," + one.await().id()))))
                .containsExactly("a");
        assertThat(four.granted()).isNotDone();
        one.close();
        assertThat(four.await().hosts()).containsExactly("a");
        List.of(two, three, outer).forEach(HostClaim::close);
        assertThatThrownBy(() -> claimNow(request("late", "a"))).hasMessageContaining("a is held by four");
        four.close();
        assertThat(outsider.await().hosts()).containsExactly("a", "c");
    }

    @Test
    void aClaimInsideAClaimAlsoPassesThoseWhoWaitBehindItsWaiters() {
        HostClaim outer = hold(claims, request("outer", "a"));
        Map<String, String> inside = Map.of("BERTH_CLAIMS", outer.await().id());
        HostClaim first = enqueue(claims, request("first", "a", "b").count(2));
        HostClaim second = enqueue(claims, request("second", "b"));

        assertThat(claimNow(request("nested", "b").inside(inside))).containsExactly("b");

        assertThat(second.granted()).isNotDone();
        outer.close();
        assertThat(first.await().hosts()).containsExactly("a", "b");
    }

    @Test
    void aReleasedHolderKeepsItsHostUntilItHasStopped() {
        HostClaim slow = hold(claims, request("slow", "a"));
        enqueue(claims, request("both", "a", "b").count(2));

        claims.askToRelease(slow.await().id(), "alice");
        slow.lost().join();

        assertThat(claims.awaitRelease(slow.await().id())).isFalse();
        assertThat(slow.isForfeited()).isFalse();
        assertThatThrownBy(() -> claimNow(request("late", "a", "b")))
                .hasMessageEndingWith(
                        "a is held by slow, which was told to stop; b is kept for both; 1 ahead in the queue");
        assertThat(slow.giveUp()).isTrue();
    }

    @Test
    void aReleasedHolderIsToldAndStopsBeforeTheNextOneStarts() {
        HostClaim holder = hold(claims, request("holder", "a"));
        HostClaim next = enqueue(claims, request("next", "a"));
        CompletableFuture<String> stopped = holder.lost().thenApply(message -> {
            assertThat(next.granted()).isNotDone();
            holder.close();
            return message;
        });

        claims.release(holder.await().id(), "alice");

        assertThat(stopped.join()).isEqualTo("lost the claim on a: it was released by alice");
        assertThat(next.await().hosts()).containsExactly("a");
    }

    @Test
    void holdersAndWaitersTakeTheirPlacesUpAgainAfterARestart() {
        hold(claims, request("holder", "a").session("1"));
        enqueue(claims, request("second", "a").session("2"));
        enqueue(claims, request("third", "a").session("3"));
        claims.close();

        claims = open();
        HostClaim third = enqueue(claims, request("third", "a").session("3"));
        HostClaim second = enqueue(claims, request("second", "a").session("2"));
        hold(claims, request("holder", "a").session("1").resuming()).close();

        assertThat(second.await().hosts()).containsExactly("a");
        assertThat(third.granted()).isNotDone();
        assertThatThrownBy(() -> claimNow(request("holder", "b").session("1").resuming()))
                .hasMessage("lost the claim on b: it expired or was released in the meantime");
    }

    @Test
    void aRestartedContainerDoesNotLeaveItsPredecessorHoldingTheHost() {
        hold(
                claims,
                request("pod", "a").session("pid:" + ProcessHandle.current().pid() + ":1:earlier"));

        assertThat(claimNow(request("pod", "a"))).containsExactly("a");
        assertThat(claimNow(request("next", "a"))).containsExactly("a");
    }

    List<String> claimNow(ClaimRequest.Builder request) {
        try (HostClaim claim = claims.claim(request.timeout(Duration.ZERO).build(), Events.NONE)) {
            return claim.await().hosts();
        }
    }
}
