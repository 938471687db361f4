package io.jenkins.plugins.berth.jenkins.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import hudson.remoting.Channel;
import hudson.remoting.RemoteOutputStream;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Face;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import jenkins.security.MasterToSlaveCallable;
import org.jspecify.annotations.Nullable;

/**
 * The agent's half of a call. It hands the controller a handle instead of a result, because cancelling a plain remote
 * call would not tell when the work has finished tidying up.
 */
final class RemoteWork extends MasterToSlaveCallable<RemoteWork.Handle, IOException> {
    private static final long serialVersionUID = 1L;

    /** Public, as is its reply, because remoting calls it through a proxy class. */
    public interface Handle {
        /** Does the work on the calling thread, which remoting interrupts if the channel closes. */
        Reply run();

        void interrupt();
    }

    /** A failure travels as a value, so that it is never mistaken for a lost connection. */
    public record Reply(@Nullable Object value, @Nullable BerthException failure) implements Serializable {}

    private final AgentWork<?> work;
    private final AgentPlace place;
    private final RemoteOutputStream log;
    private final Face face;

    RemoteWork(AgentWork<?> work, AgentPlace place, RemoteOutputStream log, Face face) {
        this.work = work;
        this.place = place;
        this.log = log;
        this.face = face;
    }

    @Override
    public Handle call() {
        AgentWarmUp.stop();
        Channel channel = Channel.current();
        return channel == null ? here() : channel.export(Handle.class, here());
    }

    Handle here() {
        return new Running();
    }

    private Reply attempt() {
        Events events = Events.toLines(this::write, face);
        try {
            return new Reply(work.run(place.agent(events)), null);
        } catch (BerthException e) {
            return new Reply(null, portable(e));
        } catch (IOException e) {
            return new Reply(null, new BerthException(e.toString()));
        }
    }

    private synchronized void write(String line) {
        // Remoting refuses the writes of an interrupted thread, which still has to tell how it tidies up.
        boolean interrupted = Thread.interrupted();
        try {
            log.write((line + "\n").getBytes(UTF_8));
        } catch (InterruptedIOException e) {
            interrupted = true;
        } catch (IOException e) {
            // The connection is lost, and the next attempt will have its own.
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static BerthException portable(BerthException failure) {
        // A cancellation carries an account of what had been done by then.
        for (Throwable account : failure.getSuppressed()) {
            if (failure instanceof CancelledException && account instanceof BerthException unfinished) {
                return portable(unfinished);
            }
        }
        // The controller would refuse to read a cause whose class comes from a library.
        boolean plain = failure.getCause() == null && failure.getSuppressed().length == 0;
        return plain ? failure : failure.with(failure.failure());
    }

    private final class Running implements Handle {
        private @Nullable Thread worker;
        private boolean interrupted;

        @Override
        public Reply run() {
            Thread thread = Thread.currentThread();
            ClassLoader before = thread.getContextClassLoader();
            // Libraries look for their service providers there.
            thread.setContextClassLoader(RemoteWork.class.getClassLoader());
            workOn(thread);
            try {
                return attempt();
            } finally {
                workOn(null);
                thread.setContextClassLoader(before);
                // An interrupted thread could not send the reply.
                Thread.interrupted();
            }
        }

        @Override
        public synchronized void interrupt() {
            interrupted = true;
            if (worker != null) {
                worker.interrupt();
            }
        }

        private synchronized void workOn(@Nullable Thread thread) {
            worker = thread;
            if (interrupted) {
                interrupt();
            }
        }
    }
}
