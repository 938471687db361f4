package io.jenkins.plugins.berth.cli.operator;

/** A group, version and kind. The core group is the empty string. */
record Kind(String group, String version, String name) {
    static Kind of(String apiVersion, String name) {
        int slash = apiVersion.indexOf('/');
        return new Kind(slash < 0 ? "" : apiVersion.substring(0, slash), apiVersion.substring(slash + 1), name);
    }

    String apiVersion() {
        return group.isEmpty() ? version : group + "/" + version;
    }

    /** The kind whatever its version, as in {@code Deployment.apps}. */
    String qualifiedName() {
        return group.isEmpty() ? name : name + "." + group;
    }

    /** The spelling in ansible-operator's metrics. */
    @Override
    public String toString() {
        return group + "/" + version + ", Kind=" + name;
    }
}
