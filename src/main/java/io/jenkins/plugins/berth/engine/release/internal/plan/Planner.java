package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.internal.state.ReleaseState;
import java.util.function.Supplier;

/** Works out a target revision without changing anything. */
public interface Planner {
    /** A target, and what a plan's token is made from, which costs another render. */
    record Proposal(TargetRevision target, Supplier<Fingerprint> fingerprint) {}

    /** The same for two operations that ask for the same, by which the later knows that it repeats the earlier. */
    String requestDigest();

    /** What the operation turns out to be. Throws if the state does not allow it. */
    Deployment.Action action(ReleaseState state);

    Proposal propose(ReleaseState state);
}
