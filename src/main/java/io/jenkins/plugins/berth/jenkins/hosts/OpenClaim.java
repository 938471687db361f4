package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.remoting.Channel;
import hudson.remoting.RequestAbortedException;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.claim.ClaimStatus;
import io.jenkins.plugins.berth.engine.claim.Holder;
import io.jenkins.plugins.berth.engine.claim.HostClaim;
import io.jenkins.plugins.berth.engine.claim.HostClaims;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A {@link ClaimHandle} in the process that renews the claim. */
final class OpenClaim implements ClaimHandle {
    /** Opens a claim in a cluster, from the agent. */
    record InCluster(ClaimOrder.Place place, ClaimRequest request, Names names) implements AgentWork<ClaimHandle> {
        @Override
        public ClaimHandle run(Agent agent) {
            Cluster cluster = agent.connect(place.connection());
            HostClaims claims;
            try {
                claims = HostClaims.inCluster(cluster, place.namespace());
            } catch (BerthException e) {
                cluster.close();
                throw e;
            }
            String name = "Namespace " + place.namespace() + " of " + cluster.server();
            OpenClaim open = new OpenClaim(name, claims, claims.claim(request, agent.events(), remembering(names)));
            open.whenOver(() -> {
                // The holder that a release has stopped must not take the connection from under that release.
                synchronized (open) {
                    claims.close();
                    cluster.close();
                }
            });
            Channel channel = Channel.current();
            return channel == null ? open : open.exportedTo(channel);
        }
    }

    private final String place;
    private final HostClaims claims;
    private final HostClaim claim;
    private final CompletableFuture<String> over = new CompletableFuture<>();

    OpenClaim(String place, HostClaims claims, HostClaim claim) {
        this.place = place;
        this.claims = claims;
        this.claim = claim;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Telling fails only if the controller has gone.
    public void listen(Listener listener) {
        claim.granted()
                .whenComplete((grant, failure) -> tell(() -> {
                    if (failure == null) {
                        listener.granted(grant);
                        return;
                    }
                    String reason = String.valueOf(Objects.requireNonNullElse(failure.getCause(), failure)
                            .getMessage());
                    if (claim.wasReleased()) {
                        listener.dismissed(reason);
                    } else {
                        listener.refused(reason);
                    }
                }));
        claim.lost().thenAccept(reason -> tell(() -> listener.lost(reason)));
    }

    /** A waiter looks at those in its way several times a second. */
    static Function<Holder, String> remembering(Names names) {
        Map<Holder, String> known = new ConcurrentHashMap<>();
        return holder -> known.computeIfAbsent(holder, other -> {
            try {
                return names.of(other);
            } catch (IOException | RequestAbortedException controllerHasGone) {
                return "somebody else";
            }
        });
    }

    private interface Message {
        void send() throws IOException;
    }

    /** A suspended waiter goes on waiting: if it failed, its step would not be resumed. */
    private void tell(Message message) {
        try {
            if (!over.isDone()) {
                message.send();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String place() {
        return place;
    }

    @Override
    public List<ClaimStatus> status() {
        try {
            return new ArrayList<>(claims.confirmedStatus());
        } catch (BerthException e) {
            throw plain(e);
        }
    }

    @Override
    public synchronized void release(String claimId, String by) {
        try {
            claims.askToRelease(claimId, by);
        } catch (BerthException e) {
            throw plain(e);
        }
    }

    @Override
    public boolean isLeaving() {
        return claim.wasReleased() && !claim.isForfeited();
    }

    @Override
    public boolean close() {
        boolean gone = claim.giveUp();
        suspend();
        return gone;
    }

    @Override
    public void suspend() {
        over.complete("");
    }

    /** An agent that has lost its controller must not renew the claim for ever. */
    private ClaimHandle exportedTo(Channel channel) {
        Channel.Listener listener = new Channel.Listener() {
            @Override
            public void onClosed(Channel gone, IOException cause) {
                suspend();
            }
        };
        channel.addListener(listener);
        whenOver(() -> channel.removeListener(listener));
        return channel.export(ClaimHandle.class, this);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void whenOver(Runnable action) {
        over.thenRun(action);
    }

    /** The controller would refuse to read a cause whose class comes from a library. */
    private static BerthException plain(Throwable failure) {
        return new BerthException(String.valueOf(failure.getMessage()));
    }
}
