package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;
import java.util.Set;

/**
 * Which of a release's test hooks to run.
 *
 * @param only the names to run, or none for all
 * @param except the names to skip
 */
public record TestRequest(ReleaseId release, Set<String> only, Set<String> except, OperationOptions options)
        implements Serializable {
    public TestRequest {
        only = Set.copyOf(only);
        except = Set.copyOf(except);
    }
}
