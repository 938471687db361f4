package io.jenkins.plugins.berth.jenkins.execution;

import java.io.IOException;
import java.io.Serializable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * What a step does where the build runs; cancellation is thread interruption. Implement it as a record in a file of its
 * own that names no Jenkins class, since the agent loads whatever it refers to.
 *
 * @param <T> the result, which must be serializable and pass Jenkins' class filter
 */
@Restricted(NoExternalUse.class)
public interface AgentWork<T> extends Serializable {
    T run(Agent agent) throws IOException;
}
