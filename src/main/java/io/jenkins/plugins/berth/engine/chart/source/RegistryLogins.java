package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** What {@code helm registry login} and {@code docker login} have stored, in their files or a credential helper. */
final class RegistryLogins {
    private static final String DOCKER_HUB = "https://index.docker.io/v1/";

    private RegistryLogins() {}

    /** From the first configuration that has a login for the host. */
    static Optional<Credentials> of(String host, List<Tree> configurations, ProgramRunner programs) {
        String server = serverOf(host);
        for (Tree configuration : configurations) {
            Optional<Credentials> found = CredentialHelper.chosenBy(configuration, server, programs)
                    .map(helper -> helper.get(server))
                    .orElseGet(() -> stored(configuration.at("auths"), server));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** The name that a host's login is kept under. */
    static String serverOf(String host) {
        return List.of("docker.io", "registry-1.docker.io", "index.docker.io").contains(host) ? DOCKER_HUB : host;
    }

    /** Older clients stored a URL. */
    static boolean isKeyOf(String key, String server) {
        return key.equals(server)
                || key.replaceFirst("^https?://", "").replaceFirst("/.*", "").equals(server);
    }

    private static Optional<Credentials> stored(Tree logins, String server) {
        return logins.map().keySet().stream()
                .filter(key -> isKeyOf(key, server))
                .flatMap(key -> credentials(logins.at(key), server).stream())
                .findFirst();
    }

    private static Optional<Credentials> credentials(Tree login, String server) {
        try {
            return login.at("identitytoken")
                    .nonEmptyString()
                    .map(token -> new Credentials(RegistrySession.IDENTITY_TOKEN, token))
                    .or(() -> login.at("auth")
                            .nonEmptyString()
                            .map(pair -> Credentials.parse(
                                    new String(Base64.getDecoder().decode(pair), UTF_8))))
                    .or(() -> login.at("username")
                            .nonEmptyString()
                            .map(name ->
                                    new Credentials(name, login.at("password").string())));
        } catch (IllegalArgumentException e) {
            throw new BerthException("the stored login for " + server + " is not base64; log in again");
        }
    }
}
