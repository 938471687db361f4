package io.jenkins.plugins.berth.jenkins.execution;

import hudson.model.Computer;
import hudson.remoting.Channel;
import hudson.remoting.ChannelProperty;
import hudson.remoting.VirtualChannel;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.security.MasterToSlaveCallable;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** How far the JVM at the end of one channel has been prepared for the engine. */
@Restricted(NoExternalUse.class)
public final class AgentReadiness {
    private static final Logger LOGGER = Logger.getLogger(AgentReadiness.class.getName());
    static final ChannelProperty<AgentReadiness> PROPERTY = new ChannelProperty<>(AgentReadiness.class, "Berth");

    private final Channel channel;
    private final Future<?> delivery;
    private final AtomicBoolean cold = new AtomicBoolean(true);
    private volatile boolean practising;

    private AgentReadiness(Channel channel) {
        this.channel = channel;
        // On a thread of its own, so that an aborted build does not leave the others with half of it.
        delivery = Computer.threadPoolForRemoting.submit(() -> {
            EngineJars.sendTo(channel);
            return true;
        });
    }

    /** Call it before the agent runs any of the engine. Returns once that has the engine's jars. */
    public static void awaitEngine(@Nullable VirtualChannel channel) throws InterruptedException {
        if (channel instanceof Channel remote) {
            AgentReadiness agent = of(remote);
            agent.cold.set(false);
            agent.awaitDelivery();
        }
    }

    /** Has the agent practise deploys in the background, unless it has run the engine already. */
    public static void warmUp(Channel channel) {
        Computer.threadPoolForRemoting.execute(of(channel)::practise);
    }

    /** Calls a warm-up off, or ends it after the deploy that it is at. */
    public static void stopWarmUp(Channel channel) {
        AgentReadiness agent = channel.getProperty(PROPERTY);
        if (agent != null && !agent.cold.getAndSet(false) && agent.practising) {
            Computer.threadPoolForRemoting.execute(() -> agent.tell(new AgentWarmUp.Stop()));
        }
    }

    private static synchronized AgentReadiness of(Channel channel) {
        AgentReadiness agent = channel.getProperty(PROPERTY);
        if (agent == null) {
            agent = new AgentReadiness(channel);
            channel.setProperty(PROPERTY, agent);
        }
        return agent;
    }

    private void awaitDelivery() throws InterruptedException {
        try {
            delivery.get();
        } catch (ExecutionException e) {
            LOGGER.log(Level.INFO, e, () -> channel.getName() + " will fetch Berth's classes one by one");
        }
    }

    private void practise() {
        try {
            awaitDelivery();
        } catch (InterruptedException shuttingDown) {
            return;
        }
        if (cold.getAndSet(false)) {
            practising = true;
            tell(new AgentWarmUp());
            practising = false;
        }
    }

    private void tell(MasterToSlaveCallable<Integer, RuntimeException> order) {
        try {
            int deploys = channel.call(order);
            LOGGER.fine(() -> channel.getName() + " has practised " + deploys + " deploys");
        } catch (IOException | InterruptedException | RuntimeException e) {
            LOGGER.log(Level.FINE, e, () -> "Cannot warm up " + channel.getName());
        }
    }
}
