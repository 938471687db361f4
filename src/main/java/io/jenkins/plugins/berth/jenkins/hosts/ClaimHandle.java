package io.jenkins.plugins.berth.jenkins.hosts;

import io.jenkins.plugins.berth.engine.claim.ClaimStatus;
import io.jenkins.plugins.berth.engine.claim.Holder;
import io.jenkins.plugins.berth.engine.claim.HostClaim;
import java.io.IOException;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A claim in this process or on an agent. Public only because remoting calls it by reflection. */
@Restricted(NoExternalUse.class)
public interface ClaimHandle {
    /** Hears what becomes of a claim, so that no thread has to wait for it. */
    interface Listener {
        void granted(HostClaim.Grant grant) throws IOException;

        void refused(String reason) throws IOException;

        /** Somebody released it before it had its hosts, or had taken them up again. */
        void dismissed(String reason) throws IOException;

        void lost(String reason) throws IOException;
    }

    /** What a waiter's log may call others. */
    interface Names {
        String of(Holder holder) throws IOException;
    }

    /** Also tells what has happened already. A claim that is closed or suspended says no more. */
    void listen(Listener listener) throws IOException, InterruptedException;

    /** Names the cluster and namespace, or is empty on the controller. */
    String place() throws IOException, InterruptedException;

    /** All claims of the same place, as they are now. */
    List<ClaimStatus> status() throws IOException, InterruptedException;

    /** Tells the holder of any claim of the same place to stop, and does not wait. */
    void release(String claimId, String by) throws IOException, InterruptedException;

    /** Whether it was released, and still keeps others off its hosts. */
    boolean isLeaving() throws IOException, InterruptedException;

    /** False if its record may be left. */
    boolean close() throws IOException, InterruptedException;

    /** Leaves the claim on record, to be taken up after a restart. */
    void suspend() throws IOException, InterruptedException;
}
