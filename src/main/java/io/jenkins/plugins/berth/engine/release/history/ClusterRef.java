package io.jenkins.plugins.berth.engine.release.history;

/** How a job named a cluster. It holds no secret, and a part that was not given is the empty string. */
public record ClusterRef(String name, String credentialsId, String serverUrl, String caCertificate, String context) {
    /** What people call the cluster. Two references of one job with the same label are taken to be one cluster. */
    public String label() {
        String label = name;
        if (label.isEmpty()) {
            label = serverUrl.isEmpty() ? credentialsId : serverUrl.replaceFirst("//.*@", "//");
        }
        if (label.isEmpty()) {
            label = "agent's own";
        }
        return context.isEmpty() ? label : label + " (" + context + ")";
    }

    /** Whether the controller has credentials to try. It has none for a cluster reached as the agent itself. */
    boolean hasCredentials() {
        return !name.isEmpty() || !credentialsId.isEmpty();
    }
}
