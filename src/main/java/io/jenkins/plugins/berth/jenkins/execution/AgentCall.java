package io.jenkins.plugins.berth.jenkins.execution;

import hudson.model.Computer;
import hudson.remoting.Channel;
import hudson.remoting.VirtualChannel;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The controller's half of a call: waits for the reply, and passes an interruption on. */
final class AgentCall {
    /** Under the minute after which Pipeline's timeout step kills a block that has not stopped. */
    static final Duration TIME_TO_STOP = Duration.ofSeconds(45);

    private AgentCall() {}

    static @Nullable Object run(VirtualChannel channel, RemoteWork work) throws IOException, InterruptedException {
        AgentReadiness.awaitEngine(channel);
        try {
            RemoteWork.Handle handle = channel instanceof Channel ? channel.call(work) : work.here();
            RemoteWork.Reply reply = await(handle);
            if (reply.failure() != null) {
                throw reply.failure();
            }
            return reply.value();
        } catch (IOException e) {
            if (channel instanceof Channel remote && remote.isClosingOrClosed()) {
                throw new AgentLostException(e);
            }
            throw e;
        }
    }

    private static RemoteWork.Reply await(RemoteWork.Handle handle) throws IOException, InterruptedException {
        Future<RemoteWork.Reply> reply = Computer.threadPoolForRemoting.submit(handle::run);
        try {
            return reply.get();
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } catch (InterruptedException interruption) {
            // On another thread, because an agent that hangs would not answer.
            Computer.threadPoolForRemoting.execute(handle::interrupt);
            try {
                RemoteWork.Reply last = reply.get(TIME_TO_STOP.toSeconds(), TimeUnit.SECONDS);
                interruption.addSuppressed(
                        last.failure() != null ? last.failure() : new FinishedAnywayException(last.value()));
            } catch (ExecutionException | TimeoutException e) {
                interruption.addSuppressed(e);
            }
            throw interruption;
        }
    }
}
