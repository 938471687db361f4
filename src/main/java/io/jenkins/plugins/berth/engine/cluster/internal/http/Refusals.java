package io.jenkins.plugins.berth.engine.cluster.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** Turns the API server's Status into one message. */
final class Refusals {
    private static final int LONGEST_REASON = 2000;

    private Refusals() {}

    static ApiException of(Request request, int code, byte[] body, URI server) {
        Map<String, Object> status;
        try {
            status = JsonAnswers.read(body);
        } catch (JsonAnswers.MalformedException e) {
            status = Map.of("message", "HTTP " + code + " " + new String(body, UTF_8).strip());
        }
        String message = code == 401
                ? "the cluster at " + server + " rejected the credentials; they may be wrong or expired"
                : "cannot " + request.action() + ":" + explanation(request, code, status);
        return new ApiException(message, code, Tree.of(status, "reason").string());
    }

    private static String explanation(Request request, int code, Map<String, Object> status) {
        List<Tree> causes = Tree.of(status, "details", "causes").items().stream()
                .filter(cause -> !cause.at("field").string().isEmpty())
                .toList();
        if (causes.isEmpty() || (code != 422 && code != 409)) {
            String message = Tree.of(status, "message").string();
            return " " + (code == 403 ? "denied: " : "")
                    + shortened(request.redact(message.isEmpty() ? "HTTP " + code : message));
        }
        StringBuilder reasons = new StringBuilder();
        for (Tree cause : causes) {
            String reason =
                    cause.at("field").string() + ": " + cause.at("message").string();
            reasons.append(causes.size() == 1 ? " " : "\n  ").append(shortened(request.redact(reason)));
        }
        return reasons.toString();
    }

    /** The server may quote a whole object, and gives its reason last. */
    private static String shortened(String reason) {
        return reason.length() <= LONGEST_REASON
                ? reason
                : reason.substring(0, LONGEST_REASON / 2) + " ... "
                        + reason.substring(reason.length() - LONGEST_REASON / 2);
    }
}
