package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;

/**
 * Who asked for an operation. It is shown to those who wait for the release and stored with the revision. A part that
 * is not known is the empty string.
 *
 * @param build the build's name, such as {@code shop/main #42}
 * @param url the build's address
 */
public record Provenance(String user, String build, String url, String commit) implements Serializable {
    /** For revisions that another tool made. */
    public static final Provenance UNKNOWN = new Provenance("", "", "", "");
}
