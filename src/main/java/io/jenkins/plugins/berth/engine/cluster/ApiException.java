package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;

/** The API server refused a request. The message names the object and the server's reasons, never a Secret's data. */
public final class ApiException extends BerthException {
    private static final long serialVersionUID = 1L;

    private final int code;
    private final String reason;

    public ApiException(String message, int code, String reason) {
        super(message);
        this.code = code;
        this.reason = reason;
    }

    /** The HTTP status. */
    public int code() {
        return code;
    }

    /** The reason in the server's Status, such as {@code Invalid}; may be empty. */
    public String reason() {
        return reason;
    }

    public boolean isNotFound() {
        return code == 404;
    }

    public boolean isForbidden() {
        return code == 403;
    }

    public boolean isAlreadyExists() {
        return code == 409 && reason.equals("AlreadyExists");
    }

    /** The object changed since it was read, a precondition failed, or another manager owns an applied field. */
    public boolean isConflict() {
        return code == 409 && !isAlreadyExists();
    }
}
