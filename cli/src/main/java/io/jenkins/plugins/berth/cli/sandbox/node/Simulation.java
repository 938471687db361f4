package io.jenkins.plugins.berth.cli.sandbox.node;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.time.Duration;

/** The part that the simulation plays for one kind of object. Calls for one object never overlap. */
interface Simulation<T extends HasMetadata> {
    /**
     * Takes an object one step further.
     *
     * @return how soon to call again even if the object stays as it is, or {@link Annotations#NEVER}
     */
    Duration advance(T object);

    void forget(T deleted);
}
