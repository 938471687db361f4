package io.jenkins.plugins.berth.engine.release;

import java.util.function.Supplier;

/** Works out a target revision without changing anything. */
interface Planner {
    /** A target, and what a plan's token is made from, which costs another render. */
    record Proposal(Target target, Supplier<Fingerprint> fingerprint) {}

    /** What the operation turns out to be, given the history. Throws if the history does not allow it. */
    Deployment.Action action(Operation operation);

    Proposal propose(Operation operation);
}
