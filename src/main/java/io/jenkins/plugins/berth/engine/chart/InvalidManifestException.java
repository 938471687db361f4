package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;

/** A template rendered to something that is not a manifest. The message counts lines in what was rendered. */
public final class InvalidManifestException extends BerthException {
    private static final long serialVersionUID = 1L;

    private final String rendered;

    InvalidManifestException(String message, String rendered) {
        super(message);
        this.rendered = rendered;
    }

    /** All that the template put out, under its source's name. It may hold secrets. */
    public String rendered() {
        return rendered;
    }
}
