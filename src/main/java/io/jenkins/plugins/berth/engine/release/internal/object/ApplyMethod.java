package io.jenkins.plugins.berth.engine.release.internal.object;

/** How a revision's objects are written. */
public enum ApplyMethod {
    /** Server-side apply: the server merges, and refuses to overwrite what others manage. */
    SERVER("ssa"),
    /** As Helm 3 does: the chart's changes are merged here, and its values win. */
    CLIENT("csa"),
    /** Each object that exists is overwritten whole. */
    REPLACE("csa");

    private final String recorded;

    ApplyMethod(String recorded) {
        this.recorded = recorded;
    }

    /** Helm 3 recorded nothing, and applied on the client. */
    public static ApplyMethod ofRecorded(String word) {
        return word.equals(SERVER.recorded) ? SERVER : CLIENT;
    }

    /** Helm's {@code apply_method}. */
    public String recorded() {
        return recorded;
    }
}
