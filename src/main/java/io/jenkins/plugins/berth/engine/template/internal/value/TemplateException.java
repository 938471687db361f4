package io.jenkins.plugins.berth.engine.template.internal.value;

import io.jenkins.plugins.berth.engine.BerthException;

/** A syntax error or a failed render. The message starts with {@code template:line:column}. */
public final class TemplateException extends BerthException {
    private static final long serialVersionUID = 1L;
    private static final int CALLERS_SHOWN = 8;

    private final String location;
    private final String reason;
    private final StringBuilder callers = new StringBuilder();
    private int callerCount;
    private String outermostCaller = "";

    public TemplateException(String location, String reason) {
        super(location + ": " + reason);
        this.location = location;
        this.reason = reason;
    }

    /** What went wrong, without any location. */
    public String reason() {
        return reason;
    }

    public TemplateException calledFrom(TemplateSource source, int offset) {
        outermostCaller = "\n  called from " + source.location(offset);
        if (++callerCount <= CALLERS_SHOWN) {
            callers.append(outermostCaller);
        }
        return this;
    }

    @Override
    public String getMessage() {
        int skipped = callerCount - CALLERS_SHOWN - 1;
        return location + ": " + reason + callers + (skipped > 0 ? "\n  ... " + skipped + " more" : "")
                + (skipped >= 0 ? outermostCaller : "");
    }
}
