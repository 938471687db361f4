package io.jenkins.plugins.berth.cli.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.channel.ClientChannelEvent;
import org.apache.sshd.common.util.io.output.NoCloseOutputStream;
import org.jspecify.annotations.Nullable;

/** A command on a host, with this process's standard streams, and a guard beside it that can stop it. */
final class RemoteJob implements ClaimingCommand.Job {
    private static final Map<String, Integer> SIGNALS =
            Map.of("HUP", 1, "INT", 2, "QUIT", 3, "ABRT", 6, "KILL", 9, "SEGV", 11, "PIPE", 13, "TERM", 15);
    private static final int KILLED = 128;

    private final CompletableFuture<Integer> exit = new CompletableFuture<>();
    private @Nullable SshConnection connection;
    private @Nullable ChannelExec guard;
    private boolean stopped;

    private RemoteJob() {}

    /** Connects on another thread, so that a claim which is lost meanwhile is noticed. */
    static RemoteJob start(Supplier<SshConnection> connect, RemoteScript script, InputStream in) {
        RemoteJob job = new RemoteJob();
        inBackground(() -> {
            try {
                job.exit.complete(job.run(connect.get(), script, in));
            } catch (RuntimeException e) {
                job.exit.completeExceptionally(e);
            }
        });
        return job;
    }

    @Override
    public CompletableFuture<Integer> exit() {
        return exit;
    }

    @Override
    public synchronized void stop(Duration time) {
        stopped = true;
        try {
            if (guard != null && guard.isOpen()) {
                send(
                        guard.getInvertedIn(),
                        (exit.isDone() && !exit.isCompletedExceptionally() ? "done" : String.valueOf(time.toSeconds()))
                                + "\n");
                guard.waitFor(EnumSet.of(ClientChannelEvent.CLOSED), time.plusSeconds(2));
            }
        } catch (IOException connectionLost) {
            guard = null;
        } finally {
            if (connection != null) {
                connection.close();
            }
        }
    }

    private int run(SshConnection opened, RemoteScript script, InputStream in) {
        synchronized (this) {
            connection = opened;
        }
        try {
            ChannelExec channel = opened.channelFor(RemoteScript.BOOTSTRAP);
            channel.setErr(new NoCloseOutputStream(System.err));
            channel.open().verify(SshConnection.PATIENCE);
            ChannelExec guarding = opened.channelFor(RemoteScript.guardOf(processGroup(channel, opened.target())));
            guarding.open().verify(SshConnection.PATIENCE);
            synchronized (this) {
                if (stopped) {
                    opened.close();
                    throw new CancelledException("stopped");
                }
                guard = guarding;
                send(channel.getInvertedIn(), script.line());
            }
            inBackground(() -> feed(in, channel));
            copy(channel.getInvertedOut(), System.out);
            channel.waitFor(EnumSet.of(ClientChannelEvent.CLOSED), 0);
            return statusOf(channel);
        } catch (IOException e) {
            throw new BerthException("lost the connection to " + opened.target() + ": " + SshConnection.cause(e), e);
        }
    }

    /** Lines before the mark come from the user's start-up files. */
    private static long processGroup(ChannelExec channel, SshTarget target) throws IOException {
        Pattern mark = Pattern.compile(RemoteScript.GROUP_MARK + "(\\d+)\n$");
        StringBuilder line = new StringBuilder();
        for (int c = channel.getInvertedOut().read();
                c >= 0;
                c = channel.getInvertedOut().read()) {
            line.append((char) c);
            if (c == '\n') {
                Matcher found = mark.matcher(line);
                if (found.find()) {
                    return Long.parseLong(found.group(1));
                }
                line.setLength(0);
            }
        }
        throw new BerthException(target + " did not start sh; 'berth hosts run' needs a POSIX shell there");
    }

    private static int statusOf(ChannelExec channel) throws IOException {
        if (channel.getExitStatus() != null) {
            return channel.getExitStatus();
        }
        if (channel.getExitSignal() != null) {
            return KILLED + SIGNALS.getOrDefault(channel.getExitSignal(), KILLED - 1);
        }
        throw new IOException("the command's status never came");
    }

    private static void feed(InputStream in, ChannelExec channel) {
        try (OutputStream remote = channel.getInvertedIn()) {
            copy(in, remote);
        } catch (IOException commandStoppedReading) {
            // As with a local pipe, input that nobody reads is dropped.
        }
    }

    private static void copy(InputStream from, OutputStream to) throws IOException {
        byte[] buffer = new byte[1 << 15];
        for (int length = from.read(buffer); length >= 0; length = from.read(buffer)) {
            to.write(buffer, 0, length);
            to.flush();
            if (to instanceof PrintStream printed && printed.checkError()) {
                throw new BerthException("standard output was closed; the command was stopped");
            }
        }
    }

    private static void send(OutputStream to, String text) throws IOException {
        to.write(text.getBytes(UTF_8));
        to.flush();
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "berth-ssh");
        thread.setDaemon(true);
        thread.start();
    }
}
