package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.Batches;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.claim.Holder;
import io.jenkins.plugins.berth.engine.claim.HostClaim;
import io.jenkins.plugins.berth.engine.claim.HostClaims;
import io.jenkins.plugins.berth.engine.claim.HostPod;
import io.jenkins.plugins.berth.engine.claim.Login;
import io.jenkins.plugins.berth.engine.inventory.AnsibleConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What {@code claim} and {@code run} share: hold hosts for exactly as long as a command runs. */
abstract class ClaimingCommand extends BerthCommand {
    /** A command that has been started. */
    interface Job {
        CompletableFuture<Integer> exit();

        /** Returns when it has ended, by force if the time was not enough. */
        void stop(Duration time);
    }

    private static final int INTERRUPTED = 130;

    @Parameters(
            paramLabel = "[PATTERN] -- COMMAND",
            hideParamSyntax = true,
            description = "An Ansible host pattern, all by default; and the command with its arguments.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "The longest wait, such as 10m; none by default.")
    private @Nullable Duration timeout;

    @Option(names = "--no-wait", description = "Fail unless a host is free now.")
    private boolean noWait;

    @Option(
            names = "--holder",
            paramLabel = "NAME",
            description = "Who holds the claim. A holder that asks again gets its own host back.")
    private String holder = "";

    @Option(
            names = "--lease-duration",
            paramLabel = "DURATION",
            description = "How long the claim outlives a killed holder; 15s by default, 1m in a pod.")
    private @Nullable Duration lease;

    @Option(
            names = {"-u", "--user"},
            paramLabel = "NAME",
            description = "The user for hosts that name none.")
    private @Nullable String user;

    @Option(
            names = "--all",
            description = "Go through every matching host, in the inventory's order; stop at the first failure.")
    boolean all;

    @Mixin
    StoreOption store;

    @Mixin
    InventoryOptions inventoryOptions;

    @Mixin
    PoolOption pool;

    @Mixin
    ClusterOptions clusterOptions;

    @Spec
    private CommandSpec spec;

    final String pattern() {
        return commandStart() == 0 ? "all" : words.get(0);
    }

    final List<String> command() {
        if (commandStart() > 1 || commandStart() >= words.size()) {
            throw new BerthException("give one pattern, then -- and the command to run");
        }
        return words.subList(commandStart(), words.size());
    }

    final Login login() {
        return Login.as(user).withDefaults(AnsibleConfig.of(Path.of(""), environment(), events()));
    }

    private ClaimRequest.Builder request(List<String> candidates, Optional<HostPod> pod) {
        Holder who = pod.filter(found -> holder.isEmpty()).map(HostPod::holder).orElseGet(this::thisProcess);
        ClaimRequest.Builder request = ClaimRequest.of(who, pattern(), candidates)
                .pool(pool.name())
                .timeout(noWait ? Duration.ZERO : timeout)
                .inside(environment());
        if (lease != null || pod.isPresent()) {
            request.lease(Objects.requireNonNullElse(lease, Duration.ofMinutes(1)));
        }
        return request;
    }

    /** Runs one job on some of the candidates, and returns its exit status. */
    final int onSome(List<String> candidates, int count, Optional<HostPod> pod, Function<HostClaim.Grant, Job> start) {
        ClaimRequest request = request(candidates, pod).count(count).build();
        return store.using(
                clusterOptions,
                environment(),
                claims -> whileHolding(claims, request, grant -> grant.describeAmong(candidates.size()), start));
    }

    /** Runs a job on each batch until one fails, and returns the last exit status. */
    final int onEach(Batches batches, Optional<HostPod> pod, Function<HostClaim.Grant, Job> start) {
        return store.using(clusterOptions, environment(), claims -> {
            int done = 0;
            try {
                for (; done < batches.count(); done++) {
                    List<String> hosts = batches.get(done);
                    String description = batches.describe(done);
                    int status = whileHolding(
                            claims, request(hosts, pod).count(hosts.size()).build(), grant -> description, start);
                    if (status != 0) {
                        return status;
                    }
                }
                return 0;
            } finally {
                events().progress(done < batches.count() ? batches.stoppedAt(done) : batches.finished());
            }
        });
    }

    private int whileHolding(
            HostClaims claims,
            ClaimRequest request,
            Function<HostClaim.Grant, String> describe,
            Function<HostClaim.Grant, Job> start) {
        try (HostClaim claim = claims.claim(request, events())) {
            HostClaim.Grant grant = claim.await();
            events().progress("Claimed " + describe.apply(grant));
            return supervise(claim, () -> start.apply(grant));
        }
    }

    private static int supervise(HostClaim claim, Supplier<Job> start) {
        CompletableFuture<String> lost = claim.lost();
        Job job = start.get();
        try {
            CompletableFuture.anyOf(lost, job.exit()).get();
            if (lost.isDone()) {
                throw new BerthException(lost.join() + "; the command was stopped");
            }
            return job.exit().join();
        } catch (InterruptedException e) {
            return INTERRUPTED;
        } catch (ExecutionException e) {
            throw new BerthException(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()), e);
        } finally {
            job.stop(claim.timeToStop());
        }
    }

    private int commandStart() {
        List<String> typed = spec.commandLine().getParseResult().originalArgs();
        int dashes = typed.indexOf("--");
        return dashes < 0 ? 1 : words.size() - (typed.size() - dashes - 1);
    }

    private Holder thisProcess() {
        return holder.isEmpty()
                ? new Holder(Holder.Kind.PROCESS, UUID.randomUUID().toString(), describeProcess())
                : new Holder(Holder.Kind.PROCESS, holder, holder);
    }

    private String describeProcess() {
        return System.getProperty("user.name") + " (process "
                + ProcessHandle.current().pid() + ")";
    }
}
