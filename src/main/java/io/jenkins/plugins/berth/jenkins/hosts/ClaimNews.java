package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.remoting.Channel;
import hudson.remoting.RequestAbortedException;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.HostClaim;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What the controller has heard of a claim. If the agent that keeps it goes, both futures fail with an IOException. */
final class ClaimNews extends Channel.Listener implements ClaimHandle.Listener {

    final CompletableFuture<HostClaim.Grant> granted = new CompletableFuture<>();
    final CompletableFuture<String> lost = new CompletableFuture<>();

    volatile boolean dismissed;

    private volatile @Nullable Channel agent;

    /** @param channel to the agent that keeps the claim, or null if this process does */
    void follow(ClaimHandle claim, @Nullable Channel channel) throws InterruptedException {
        agent = channel;
        try {
            if (channel == null) {
                claim.listen(this);
            } else {
                channel.addListener(this);
                claim.listen(channel.export(ClaimHandle.Listener.class, this));
            }
        } catch (IOException | RequestAbortedException e) {
            disconnected(e);
        }
    }

    /** Ends a wait for the hosts, and hears no more. */
    void stop() {
        granted.cancel(false);
        lost.cancel(false);
        Channel channel = agent;
        if (channel != null) {
            channel.removeListener(this);
        }
    }

    @Override
    public void granted(HostClaim.Grant grant) {
        granted.complete(grant);
    }

    @Override
    public void refused(String reason) {
        granted.completeExceptionally(new BerthException(reason));
    }

    @Override
    public void dismissed(String reason) {
        dismissed = true;
        refused(reason);
    }

    @Override
    public void lost(String reason) {
        lost.complete(reason);
    }

    @Override
    public void onClosed(Channel channel, @Nullable IOException cause) {
        disconnected(cause);
    }

    private void disconnected(@Nullable Exception cause) {
        IOException failure = new IOException("the agent that keeps the claim has gone", cause);
        granted.completeExceptionally(failure);
        lost.completeExceptionally(failure);
    }
}
