package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;

/** The API server refused a request. The message names the object and the server's reasons, never a Secret's data. */
public final class ApiException extends BerthException {
    private static final long serialVersionUID = 1L;

    private final int code;
    private final String reason;

    public ApiException(String message, int code, String reason) {
        this(Failure.of(kindOf(code, reason), message), code, reason);
    }

    private ApiException(Failure failure, int code, String reason) {
        super(failure);
        this.code = code;
        this.reason = reason;
    }

    @Override
    public ApiException with(Failure changed) {
        return new ApiException(changed, code, reason);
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

    private static Failure.Reason kindOf(int code, String reason) {
        return switch (code) {
            case 401, 403 -> Failure.Reason.DENIED;
            case 404 -> Failure.Reason.NOT_FOUND;
            case 409 -> reason.equals("AlreadyExists") ? Failure.Reason.IN_USE : Failure.Reason.CONFLICT;
            default -> Failure.Reason.REJECTED;
        };
    }
}
