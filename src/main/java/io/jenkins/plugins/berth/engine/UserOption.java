package io.jenkins.plugins.berth.engine;

/** An option that a {@link Remedy} can name, with what each face calls it. A face that lacks it has the empty name. */
public enum UserOption {
    CHART("--chart", "chart", "Chart"),
    CLUSTER_AUTHORITY("", "caCertificate", "Certificate authority"),
    CLUSTER_CREDENTIALS("", "credentialsId", "Cluster credentials"),
    CLUSTER_NAME("", "kubeCluster", "Named cluster"),
    CLUSTER_SERVER("", "serverUrl", "Server address"),
    CLIENT_SIDE("--server-side=false", "serverSide: false", "Apply on the server"),
    CREATE_NAMESPACE("--create-namespace", "createNamespace: true", "Create the namespace"),
    CRDS_CREATE("--crds=create", "crds: 'create'", "Custom resource definitions"),
    CRDS_UPDATE("--crds=update", "crds: 'update'", "Custom resource definitions"),
    FORCE_CONFLICTS("--force-conflicts", "forceConflicts: true", "Take fields over from other managers"),
    INSTALL("--install", "", ""),
    PLAIN_HTTP("--plain-http", "plainHttp: true", "Reach OCI registries without TLS"),
    PRUNE("--prune", "prune: true", "Delete the members' Services of earlier runs"),
    REPLACE("--replace", "", ""),
    REPLACE_VERSION("--force", "overwrite: true", "Replace a version that has other content"),
    REPOSITORY_CA_FILE("--ca-file", "repositoryCaFile", "Certificate authority file"),
    SET("--set", "set", "Set"),
    SET_FILE("--set-file", "setFile", "Set from files"),
    SET_JSON("--set-json", "setJson", "Set from JSON"),
    SET_STRING("--set-string", "setString", "Set as text"),
    SET_LITERAL("--set-literal", "values", "Values"),
    TAKE_OVER("--take-over", "takeOverAfter: '0s'", "Take over a pending revision after"),
    TAKE_OWNERSHIP("--take-ownership", "takeOwnership: true", "Adopt existing objects"),
    LOCK_TIMEOUT("--lock-timeout", "lockTimeout", "Time to queue for the release");

    private final String flag;
    private final String argument;
    private final String label;

    UserOption(String flag, String argument, String label) {
        this.flag = flag;
        this.argument = argument;
        this.label = label;
    }

    public String nameIn(Face face) {
        return switch (face) {
            case TERMINAL -> flag;
            case PIPELINE -> argument;
            case FORM -> label.isEmpty() ? "" : "\"" + label + "\"";
        };
    }
}
