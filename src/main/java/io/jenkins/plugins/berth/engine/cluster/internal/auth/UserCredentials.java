package io.jenkins.plugins.berth.engine.cluster.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;

/** Who a client is: a certificate, and a header. They are fetched again when they are old or rejected. */
public final class UserCredentials {
    /** Each text is empty if the user has no such credential. */
    public record Issued(String authorization, String certificate, String key, Deadline renewal) {
        boolean isSameAs(Issued other) {
            return authorization.equals(other.authorization) && certificate.equals(other.certificate);
        }

        @Override
        public String toString() {
            return "credentials";
        }
    }

    /** The kubelet replaces a service account's token well before it expires. */
    private static final Duration TOKEN_FILE_AGE = Duration.ofMinutes(1);

    private final ConnectionSettings connection;
    private final ResolvedContext profile;
    private final ProgramRunner programs;
    private final LocalFiles files;
    private Issued issued;

    public UserCredentials(ConnectionSettings connection, ResolvedContext profile, ProgramRunner programs) {
        this.programs = programs;
        this.connection = connection;
        this.profile = profile;
        files = new LocalFiles(connection);
        issued = issue();
    }

    public synchronized Issued current() {
        if (issued.renewal().hasPassed()) {
            issued = issue();
        }
        return issued;
    }

    /** Whether there is now something else to try than what the server rejected. */
    public synchronized boolean replace(Issued rejected) {
        if (issued.isSameAs(rejected)) {
            issued = issue();
        }
        return !issued.isSameAs(rejected);
    }

    /** An HTTP client would quote a malformed header in its error. */
    static String checked(String token) {
        String stripped = token.replace("\uFEFF", "").strip();
        if (stripped.isEmpty() || stripped.chars().anyMatch(c -> c < ' ' || c > '~')) {
            throw new BerthException("the token for the cluster is unusable: it must be one line of ASCII, not empty");
        }
        return stripped;
    }

    private Issued issue() {
        Kubeconfig.Entry user = profile.user();
        String certificate = files.pem(user, "client-certificate");
        String key = files.pem(user, "client-key");
        if (!user.text("tokenFile").isEmpty()) {
            byte[] token = files.read(user.folder().resolve(user.text("tokenFile")), "token");
            return new Issued(bearer(new String(token, UTF_8)), certificate, key, Deadline.after(TOKEN_FILE_AGE));
        }
        String authorization = fixedAuthorization(user);
        if (authorization.isEmpty()
                && certificate.isEmpty()
                && !Tree.of(user.settings(), "exec").map().isEmpty()) {
            files.requireAllowed("a kubeconfig's exec program");
            return new LoginProgram(profile, connection, programs).run();
        }
        return new Issued(authorization, certificate, key, Deadline.never());
    }

    private String fixedAuthorization(Kubeconfig.Entry user) {
        if (!user.text("token").isEmpty()) {
            return bearer(user.text("token"));
        }
        if (!user.text("username").isEmpty()) {
            String pair = user.text("username") + ":" + user.text("password");
            return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
        }
        Map<String, Object> provider = Tree.of(user.settings(), "auth-provider").map();
        if (provider.isEmpty()) {
            return "";
        }
        files.requireAllowed("a kubeconfig's auth-provider");
        String idToken = Tree.of(provider, "config", "id-token").string();
        if (idToken.isEmpty()) {
            throw new BerthException("the kubeconfig's auth-provider \""
                    + Tree.of(provider, "name").string()
                    + "\" has no id-token; use an exec credential program instead");
        }
        return bearer(idToken);
    }

    static String bearer(String token) {
        return "Bearer " + checked(token);
    }
}
