package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.testing.Eventually;
import java.time.Duration;
import java.util.List;

/** Short ways for tests to ask for hosts. */
final class Claimers {
    private Claimers() {}

    static ClaimRequest.Builder request(String holder, List<String> hosts) {
        return ClaimRequest.of(new Holder(Holder.Kind.PROCESS, holder, holder), "rigs", hosts)
                .lease(Duration.ofMinutes(2));
    }

    static ClaimRequest.Builder request(String holder, String... hosts) {
        return request(holder, List.of(hosts));
    }

    /** Returns once the claim has its place. */
    static HostClaim enqueue(HostClaims claims, ClaimRequest.Builder builder) {
        ClaimRequest request = builder.build();
        HostClaim claim = claims.claim(request, Events.NONE);
        Eventually.holds(request.holder.name() + " to have a place", () -> claims.status().stream()
                .anyMatch(status -> status.holder().equals(request.holder)));
        return claim;
    }

    static HostClaim hold(HostClaims claims, ClaimRequest.Builder request) {
        HostClaim claim = enqueue(claims, request);
        claim.await();
        return claim;
    }
}
