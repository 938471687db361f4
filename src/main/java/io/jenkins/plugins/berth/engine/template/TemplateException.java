package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.BerthException;

/** A syntax error or a failed render. The message starts with {@code template:line:column}. */
final class TemplateException extends BerthException {
    private static final long serialVersionUID = 1L;
    private static final int CALLERS_SHOWN = 8;

    private final String location;
    private final String reason;
    private final StringBuilder callers = new StringBuilder();
    private int callerCount;
    private String outermostCaller = "";

    TemplateException(String location, String reason) {
        super(location + ": " + reason);
        this.location = location;
        this.reason = reason;
    }

    /** What went wrong, without any location. */
    String reason() {
        return reason;
    }

    TemplateException calledFrom(Source source, int offset) {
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
