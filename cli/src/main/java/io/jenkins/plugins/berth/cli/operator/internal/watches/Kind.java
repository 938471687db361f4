package io.jenkins.plugins.berth.cli.operator.internal.watches;

/** A group, version and kind. The core group is the empty string. */
public record Kind(String group, String version, String name) {
    public static Kind of(String apiVersion, String name) {
        int slash = apiVersion.indexOf('/');
        return new Kind(slash < 0 ? "" : apiVersion.substring(0, slash), apiVersion.substring(slash + 1), name);
    }

    public String apiVersion() {
        return group.isEmpty() ? version : group + "/" + version;
    }

    /** The kind whatever its version, as in {@code Deployment.apps}. */
    public String qualifiedName() {
        return group.isEmpty() ? name : name + "." + group;
    }

    /** The spelling in ansible-operator's metrics. */
    @Override
    public String toString() {
        return group + "/" + version + ", Kind=" + name;
    }
}
