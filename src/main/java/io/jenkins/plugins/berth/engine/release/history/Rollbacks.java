package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.DeploymentException;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.RollbackRequest;
import java.io.IOException;
import java.time.Clock;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/** Rollbacks that people start from a page. Each is recorded, with who asked, before it changes anything. */
public final class Rollbacks {
    /**
     * What somebody confirmed.
     *
     * @param planToken of the preview that they saw
     * @param operationId made for that preview, so that confirming it twice rolls back once
     * @param reason may be empty
     */
    public record Order(
            Target target,
            Entry to,
            String planToken,
            String operationId,
            Provenance by,
            String reason,
            boolean forceConflicts) {
        private static final int LONGEST_REASON = 150;

        public Order {
            if (planToken.isBlank() || operationId.isBlank()) {
                throw new BerthException("a rollback needs the token and the operation that its preview gave");
            }
            reason = reason.strip().replaceAll("\\s+", " ");
            if (reason.length() > LONGEST_REASON) {
                throw new BerthException("the reason is longer than " + LONGEST_REASON + " characters");
            }
        }

        String description() {
            return "Rollback to " + to.revision() + (reason.isEmpty() ? "" : ": " + reason);
        }
    }

    private static final System.Logger LOG = System.getLogger(Rollbacks.class.getName());

    private final Executor executor;
    private final Clock clock;
    private final Set<String> running = ConcurrentHashMap.newKeySet();

    public Rollbacks(Executor executor, Clock clock) {
        this.executor = executor;
        this.clock = clock;
    }

    /** It prunes no history: how much to keep is for the job to say. */
    static OperationOptions.Builder options() {
        return OperationOptions.builder().waitFor(OperationOptions.Wait.READY).historyMax(0);
    }

    /** Returns at once, with the place of the report that tells how it goes. */
    public Entry.Source start(JobHistory history, Connection connection, Order order) throws IOException {
        Entry.Source source = Entry.Source.page(order.operationId());
        if (!running.add(source.reportId())) {
            return source;
        }
        boolean started = false;
        try {
            Report intent = operation(source, order)
                    .rollback(order.target().release(), Entry.Outcome.PENDING, order.description());
            if (history.recordIf(() -> !history.hasReport(intent.entry()), intent)) {
                executor.execute(() -> finish(history, connection, order, source));
                started = true;
            }
        } finally {
            if (!started) {
                running.remove(source.reportId());
            }
        }
        return source;
    }

    /** Closes the records of rollbacks that an earlier process began and did not live to finish. */
    public void closeAbandoned(JobHistory history) throws IOException {
        for (ReleaseHistory release : history.releases()) {
            Target target = release.target();
            for (Entry entry : release.entries()) {
                if (isAbandoned(entry)) {
                    String cause = entry.description() + " was cut short when Jenkins stopped."
                            + " Refresh the release to see how far it got.";
                    history.recordIf(
                            () -> history.release(target.key())
                                    .flatMap(now -> now.entry(entry.id()))
                                    .filter(this::isAbandoned)
                                    .isPresent(),
                            new Operation(entry.source(), target.cluster(), entry.by(), entry.time())
                                    .rollback(target.release(), Entry.Outcome.FAILED, cause));
                }
            }
        }
    }

    private boolean isAbandoned(Entry entry) {
        return entry.outcome() == Entry.Outcome.PENDING
                && entry.source().origin() == Entry.Origin.PAGE
                && !running.contains(entry.id());
    }

    private void finish(JobHistory history, Connection connection, Order order, Entry.Source source) {
        try {
            try {
                Deployment result = rollBack(connection, order);
                history.record(operation(source, order), result);
            } catch (CancelledException e) {
                // Jenkins is stopping, and an interrupted thread cannot write files. The next look closes the record.
                Thread.currentThread().interrupt();
            } catch (RuntimeException e) {
                String cause = order.description() + " failed: " + (e instanceof BerthException ? e.getMessage() : e);
                history.record(
                        operation(source, order).rollback(order.target().release(), Entry.Outcome.FAILED, cause), "");
            }
        } catch (IOException e) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Cannot record the rollback of " + order.target().release(),
                    e);
        } finally {
            running.remove(source.reportId());
        }
    }

    private static Deployment rollBack(Connection connection, Order order) {
        OperationOptions options = options()
                .operationId(order.operationId())
                .planToken(order.planToken())
                .forceConflicts(order.forceConflicts())
                .provenance(order.by())
                .description(order.description())
                .build();
        try (Cluster cluster = Cluster.connect(connection)) {
            return new Releases(cluster, Events.NONE)
                    .rollback(RollbackRequest.toRevision(
                            order.target().release(), order.to().revision(), options));
        } catch (DeploymentException e) {
            return e.deployment();
        }
    }

    private Operation operation(Entry.Source source, Order order) {
        return new Operation(source, order.target().cluster(), order.by(), clock.instant());
    }
}
