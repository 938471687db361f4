package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.UserEnvironment;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** What {@code helm registry login} and {@code docker login} have stored, in their files or a credential helper. */
final class RegistryLogins {
    private static final String DOCKER_HUB = "https://index.docker.io/v1/";
    private static final int HELPER_LIMIT_SECONDS = 60;

    private final HelmSettings settings;
    private final Map<String, String> environment;

    RegistryLogins(HelmSettings settings, Map<String, String> environment) {
        this.settings = settings;
        this.environment = environment;
    }

    Optional<Credentials> of(String host) {
        String server = host.equals("docker.io") || host.equals("registry-1.docker.io") ? DOCKER_HUB : host;
        for (Tree configuration : settings.registryConfigurations()) {
            String helper = configuration
                    .at("credHelpers", server)
                    .string(configuration.at("credsStore").string());
            Optional<Credentials> found =
                    helper.isEmpty() ? stored(configuration.at("auths"), server) : ask(helper, server);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private static Optional<Credentials> stored(Tree logins, String server) {
        return logins.map().keySet().stream()
                .filter(key -> key.equals(server)
                        || key.replaceFirst("^https?://", "")
                                .replaceFirst("/.*", "")
                                .equals(server))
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

    private Optional<Credentials> ask(String helper, String server) {
        String program = "docker-credential-" + helper;
        ProcessBuilder command = new ProcessBuilder(onPath(program, server).toString(), "get")
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        command.environment().clear();
        command.environment().putAll(environment);
        try {
            return answer(command.start(), server, program);
        } catch (IOException e) {
            throw new BerthException("cannot run " + program + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        }
    }

    private static Optional<Credentials> answer(Process process, String server, String program)
            throws IOException, InterruptedException {
        try (InputStream output = process.getInputStream()) {
            try (OutputStream input = process.getOutputStream()) {
                input.write(server.getBytes(UTF_8));
            }
            if (!process.waitFor(HELPER_LIMIT_SECONDS, TimeUnit.SECONDS)) {
                throw new BerthException(program + " gave no answer within " + HELPER_LIMIT_SECONDS + " seconds");
            }
            // A helper that does not know the server fails.
            if (process.exitValue() != 0) {
                return Optional.empty();
            }
            Tree login = Tree.of(Json.readMap(new String(output.readAllBytes(), UTF_8), program));
            return login.at("Secret")
                    .nonEmptyString()
                    .map(secret -> new Credentials(login.at("Username").string(), secret));
        } finally {
            process.destroyForcibly();
        }
    }

    private Path onPath(String program, String server) {
        return new UserEnvironment(environment)
                .onPath(program)
                .orElseThrow(() -> new BerthException(
                        "the login for " + server + " is kept by " + program + ", which is not on PATH"));
    }
}
