package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.DeploymentException;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.RollbackRequest;
import io.jenkins.plugins.berth.engine.release.history.live.ClusterAccess;
import io.jenkins.plugins.berth.engine.release.history.live.ClusterWork;
import io.jenkins.plugins.berth.engine.release.history.live.Sighting;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

        RollbackRequest request() {
            OperationOptions options = options()
                    .operationId(operationId)
                    .planToken(planToken)
                    .forceConflicts(forceConflicts)
                    .provenance(by)
                    .description(description())
                    .build();
            return RollbackRequest.toRevision(target.release(), to.revision(), options);
        }

        /** However it ends, the record keeps what was asked for and why. */
        Report labelled(Report report) {
            Entry entry = report.entry();
            String said = report.cause().isEmpty() ? description() : description() + " – " + report.cause();
            return report.with(entry.ended(entry.outcome(), said).restoring(to, reason));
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
        return start(history, ClusterAccess.direct(cluster -> connection, Events.NONE), order, executor);
    }

    /** Hands the rollback to the runner, unless the order was given before. Interrupting its thread aborts it. */
    public Entry.Source start(JobHistory history, ClusterAccess access, Order order, Executor runner)
            throws IOException {
        Entry.Source source = Entry.Source.page(order.operationId());
        if (!running.add(source.reportId())) {
            return source;
        }
        boolean started = false;
        try {
            Report intent = order.labelled(withoutResult(source, order, Entry.Outcome.PENDING, ""));
            if (history.recordIf(release -> !history.hasReport(intent.entry()), intent)) {
                runner.execute(() -> finish(history, access, order, source));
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
        for (ReleaseHistory release : history.remembered()) {
            for (Entry entry : release.entries()) {
                if (isAbandoned(entry)) {
                    String cause = entry.description() + " was cut short when Jenkins stopped."
                            + " Refresh the release to see how far it got.";
                    history.recordIf(
                            now -> now.entry(entry.id())
                                    .filter(this::isAbandoned)
                                    .isPresent(),
                            Report.outline(release.target(), entry.ended(Entry.Outcome.FAILED, cause), cause, null));
                }
            }
        }
    }

    private boolean isAbandoned(Entry entry) {
        return entry.outcome() == Entry.Outcome.PENDING
                && entry.source().origin() == Entry.Origin.PAGE
                && !running.contains(entry.id());
    }

    private void finish(JobHistory history, ClusterAccess access, Order order, Entry.Source source) {
        try {
            Deployment result;
            try {
                result = access.call(order.target().cluster(), new RollBack(order.request()));
            } catch (IOException | RuntimeException e) {
                // An interrupted thread cannot write files.
                Thread.interrupted();
                Optional<Deployment> account = accountIn(e);
                if (account.isEmpty()) {
                    history.record(
                            order.labelled(withoutResult(source, order, Entry.Outcome.FAILED, causeOf(e))), "", null);
                    return;
                }
                result = account.get();
            }
            Sighting after = look(access, order, result);
            history.record(order.labelled(operation(source, order).report(result)), result.manifest(), after);
        } catch (IOException e) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Cannot record the rollback of " + order.target().release(),
                    e);
        } finally {
            running.remove(source.reportId());
        }
    }

    /** An aborted operation carries its account as a suppressed exception. */
    private static Optional<Deployment> accountIn(Exception failure) {
        return Stream.concat(Stream.of(failure), Stream.of(failure.getSuppressed()))
                .filter(DeploymentException.class::isInstance)
                .map(each -> ((DeploymentException) each).deployment())
                .findFirst();
    }

    private static String causeOf(Exception failure) {
        if (failure instanceof CancelledException) {
            return "it was aborted";
        }
        return failure instanceof BerthException known ? known.failure().wordedFor(Face.FORM) : failure.toString();
    }

    private static @Nullable Sighting look(ClusterAccess access, Order order, Deployment result) {
        try {
            return result.outcome() == Deployment.Outcome.SUCCEEDED
                    ? access.call(order.target().cluster(), Sighting.after(result, List.of()))
                    : null;
        } catch (IOException | BerthException e) {
            // The result is worth keeping without it.
            return null;
        } finally {
            Thread.interrupted();
        }
    }

    private record RollBack(RollbackRequest request) implements ClusterWork<Deployment> {
        @Override
        public Deployment run(Cluster cluster, Events events) {
            return new Releases(cluster, events).rollback(request);
        }
    }

    private Report withoutResult(Entry.Source source, Order order, Entry.Outcome outcome, String cause) {
        return operation(source, order)
                .withoutResult(order.target().release(), Deployment.Action.ROLLBACK, outcome, cause);
    }

    private Operation operation(Entry.Source source, Order order) {
        return new Operation(source, order.target().cluster(), order.by(), clock.instant());
    }
}
