package io.jenkins.plugins.berth.jenkins.history.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import hudson.console.ConsoleNote;
import hudson.model.Computer;
import hudson.model.Job;
import hudson.model.TaskListener;
import hudson.util.StreamTaskListener;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.release.history.ClusterRef;
import io.jenkins.plugins.berth.engine.release.history.live.ClusterAccess;
import io.jenkins.plugins.berth.engine.release.history.live.ClusterWork;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import jenkins.model.Jenkins;
import jenkins.security.ImpersonatingExecutorService;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Something that a page has started, with its log and, once it has ended, its result. */
@Restricted(NoExternalUse.class)
public final class PageTask {
    private static final int LONGEST_LOG = 200_000;

    /** What the task does. It reaches clusters with the credentials of the job that it names. */
    public interface Work {
        Object run(Function<Job<?, ?>, ClusterAccess> clusters) throws IOException;
    }

    /**
     * Who may do what with the task, asked anew at each request.
     *
     * @param address of the page that shows it, relative to Jenkins' root
     */
    public record Audience(BooleanSupplier mayWatch, BooleanSupplier mayAbort, String address) {}

    private final String title;
    private final Audience audience;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final TaskListener listener = new StreamTaskListener(new Bounded(), UTF_8);
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Map<String, AgentTurn> turns = new HashMap<>();
    private volatile @Nullable Object result;
    private @Nullable Thread worker;
    private boolean aborted;

    public PageTask(String title, Audience audience) {
        this.title = title;
        this.audience = audience;
    }

    /** Whether what is asked of the cluster has to queue for an agent. */
    public static boolean needsAgent(ClusterRef cluster) {
        return !choiceOf(cluster).agentLabel().isEmpty();
    }

    public String title() {
        return title;
    }

    public String log() {
        return ConsoleNote.removeNotes(log.toString(UTF_8));
    }

    public boolean isRunning() {
        return ended.getCount() > 0;
    }

    public boolean mayWatch() {
        return audience.mayWatch().getAsBoolean();
    }

    public boolean mayAbort() {
        return audience.mayAbort().getAsBoolean();
    }

    /** What the work gave, or its {@link BerthException}. Waits for the end. */
    public Object result() throws InterruptedException {
        ended.await();
        return Objects.requireNonNullElseGet(
                result, () -> new BerthException("it ended with an error: see Jenkins' log"));
    }

    /** Does the work on this thread. */
    public void run(Work work) {
        try {
            begin();
            result = work.run(this::access);
        } catch (CancelledException e) {
            result = new CancelledException(title + " was aborted");
        } catch (BerthException e) {
            result = e;
        } catch (IOException e) {
            result = new BerthException(e.toString());
        } finally {
            end();
        }
    }

    public void runInBackground(Work work) {
        new ImpersonatingExecutorService(Computer.threadPoolForRemoting, Jenkins.getAuthentication2())
                .execute(() -> run(work));
    }

    public synchronized void abort(String user) {
        if (isRunning() && !aborted) {
            aborted = true;
            listener.getLogger().println("Aborted by " + user);
            if (worker != null) {
                worker.interrupt();
            }
        }
    }

    /** Only for use while the task runs, and on its thread. */
    public ClusterAccess access(Job<?, ?> job) {
        ClusterAccess here = ClusterAccess.direct(
                cluster -> choiceOf(cluster).connectionOnController(job),
                Events.toLines(listener.getLogger()::println, Face.FORM));
        return new ClusterAccess() {
            @Override
            public <T> T call(ClusterRef cluster, ClusterWork<T> work) throws IOException {
                CancelledException.throwIfInterrupted();
                ClusterChoice choice = choiceOf(cluster);
                String label = choice.agentLabel();
                if (label.isEmpty()) {
                    return here.call(cluster, work);
                }
                return turns.computeIfAbsent(label, any -> new AgentTurn(PageTask.this, job, label))
                        .call(choice, job, work, listener);
            }
        };
    }

    public String address() {
        return audience.address();
    }

    private static ClusterChoice choiceOf(ClusterRef cluster) {
        return new ClusterChoice(
                cluster.name(),
                cluster.credentialsId(),
                cluster.serverUrl(),
                cluster.caCertificate(),
                cluster.context());
    }

    private synchronized void begin() {
        worker = Thread.currentThread();
        if (aborted) {
            worker.interrupt();
        }
    }

    private void end() {
        synchronized (this) {
            worker = null;
            Thread.interrupted();
        }
        turns.values().forEach(AgentTurn::giveBack);
        ended.countDown();
    }

    /** Keeps the end of a log that grows too long. */
    private final class Bounded extends OutputStream {
        @Override
        public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            log.write(bytes, offset, length);
            if (log.size() > LONGEST_LOG) {
                byte[] all = log.toByteArray();
                log.reset();
                log.write(all, all.length - LONGEST_LOG / 2, LONGEST_LOG / 2);
            }
        }
    }
}
