package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.Lease;
import io.jenkins.plugins.berth.engine.cluster.LeaseRequest;
import io.jenkins.plugins.berth.engine.cluster.Leases;
import java.util.Optional;
import java.util.function.Consumer;

/** Lets one operation at a time write a release. */
final class ReleaseLock {
    private static final String LEASE_PREFIX = "berth.release.";

    private ReleaseLock() {}

    static void holding(
            Setting setting, ReleaseId release, OperationOptions options, Mask mask, Consumer<Operation> work) {
        Optional<Lease> lease = acquire(setting, release, options, mask);
        try {
            Operation operation = new Operation(setting, release, options, mask, lease);
            if (lease.isEmpty()) {
                operation.events.warning("Leases may not be used in namespace " + release.namespace()
                        + ", so this goes on as Helm would: it cannot wait its turn behind another operation, and if it"
                        + " is killed its revision stays pending until it is taken over. Allow get, list, watch,"
                        + " create, patch and delete on leases.coordination.k8s.io to mend that");
            }
            work.accept(operation);
        } finally {
            lease.ifPresent(Lease::close);
        }
    }

    private static Optional<Lease> acquire(Setting setting, ReleaseId release, OperationOptions options, Mask mask) {
        Events events = mask.over(setting.events());
        LeaseRequest request = LeaseRequest.of(release.namespace(), LEASE_PREFIX + release.name())
                .describedAs(mask.apply(options.provenance.describe()))
                .lasting(setting.leaseDuration());
        try {
            return Optional.of(
                    new Leases(setting.cluster()).acquire(request, Deadline.after(options.lockTimeout), holder -> {
                        events.progress(
                                "Waiting for release " + release + ", which is held by " + holder.description());
                        // The holder may add CRDs.
                        setting.cluster().discovery().refresh();
                    }));
        } catch (ApiException e) {
            if (e.isNotFound()) {
                throw new MissingNamespaceException(release.namespace());
            }
            if (Denials.isByRole(e)) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
