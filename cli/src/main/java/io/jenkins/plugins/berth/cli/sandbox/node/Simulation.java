package io.jenkins.plugins.berth.cli.sandbox.node;

import java.time.Duration;
import java.util.Map;

/** The part that the simulation plays for one kind of object. Calls for one object never overlap. */
interface Simulation {
    /**
     * Takes an object one step further.
     *
     * @return how soon to call again even if the object stays as it is, or {@link Annotations#NEVER}
     */
    Duration advance(Map<String, Object> object);

    void forget(Map<String, Object> deleted);
}
