package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.program.ProgramCall;
import io.jenkins.plugins.berth.engine.program.ProgramNotFoundException;
import io.jenkins.plugins.berth.engine.program.ProgramResult;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A {@code docker-credential-*} program, which keeps logins in place of the configuration file. */
record CredentialHelper(String program, ProgramRunner programs) {
    private static final Duration LIMIT = Duration.ofSeconds(60);
    private static final String UNKNOWN_SERVER = "credentials not found";

    static Optional<CredentialHelper> chosenBy(Tree configuration, String server, ProgramRunner programs) {
        return configuration
                .at("credHelpers", server)
                .nonEmptyString()
                .or(configuration.at("credsStore")::nonEmptyString)
                .map(name -> new CredentialHelper("docker-credential-" + name, programs));
    }

    /** For callers that bring no runner of their own. */
    static ProgramRunner localPrograms(Map<String, String> environment, Path folder) {
        return ProgramRunner.local(environment, folder, errorLine -> {});
    }

    Optional<Credentials> get(String server) {
        ProgramResult answer = run("get", server, server);
        if (answer.status() != 0) {
            // Helpers print their errors on standard output, also the one for a server that they do not know.
            String words = (new String(answer.output(), UTF_8).strip() + " " + answer.lastErrors()).strip();
            if (words.isEmpty() || words.contains(UNKNOWN_SERVER)) {
                return Optional.empty();
            }
            throw new BerthException(program + " cannot give the login for " + server + ": " + words);
        }
        Tree login = Tree.of(Json.readMap(new String(answer.output(), UTF_8), program));
        return login.at("Secret")
                .nonEmptyString()
                .map(secret -> new Credentials(login.at("Username").string(), secret));
    }

    void store(String server, Credentials login) {
        run(
                        "store",
                        Json.write(
                                Map.of("ServerURL", server, "Username", login.username(), "Secret", login.password())),
                        server)
                .outputOfSuccess();
    }

    void erase(String server) {
        if (get(server).isPresent()) {
            run("erase", server, server).outputOfSuccess();
        }
    }

    private ProgramResult run(String action, String input, String server) {
        try {
            return programs.run(ProgramCall.of(program, List.of(action))
                    .withInput(input.getBytes(UTF_8))
                    .withTimeout(LIMIT));
        } catch (ProgramNotFoundException e) {
            throw new BerthException(
                    "the login for " + server + " is kept by " + program + ", which is not on PATH", e);
        }
    }
}
