package io.jenkins.plugins.berth.engine.cluster.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.internal.http.JsonAnswers;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.program.ProgramCall;
import io.jenkins.plugins.berth.engine.program.ProgramNotFoundException;
import io.jenkins.plugins.berth.engine.program.ProgramResult;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.io.File;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Runs a kubeconfig's {@code exec} program, as cloud providers' clusters need. Any failure of it is final. */
final class LoginProgram {
    /** Long enough for a person to follow a device-code prompt. */
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private static final int LARGEST_OUTPUT = 1 << 20;

    private final ResolvedContext profile;
    private final ConnectionSettings connection;
    private final Map<String, Object> exec;
    private final ProgramRunner programs;
    private final String command;

    LoginProgram(ResolvedContext profile, ConnectionSettings connection, ProgramRunner programs) {
        this.programs = programs;
        this.profile = profile;
        this.connection = connection;
        exec = Tree.of(profile.user().settings(), "exec").map();
        command = Tree.of(exec, "command").string();
    }

    UserCredentials.Issued run() {
        Map<String, Object> status;
        try {
            status = Tree.of(JsonAnswers.read(output()), "status").map();
        } catch (JsonAnswers.MalformedException e) {
            throw failure("did not print an ExecCredential");
        }
        String token = Tree.of(status, "token").string();
        String certificate = Tree.of(status, "clientCertificateData").string();
        if (token.isEmpty() && certificate.isEmpty()) {
            throw failure("printed neither a token nor a certificate");
        }
        return new UserCredentials.Issued(
                token.isEmpty() ? "" : UserCredentials.bearer(token),
                certificate,
                Tree.of(status, "clientKeyData").string(),
                renewal(Tree.of(status, "expirationTimestamp").string()));
    }

    private Deadline renewal(String expiry) {
        try {
            return expiry.isEmpty()
                    ? Deadline.never()
                    : Deadline.after(Duration.between(Instant.now(), Instant.parse(expiry)));
        } catch (DateTimeParseException e) {
            throw failure("printed an expirationTimestamp that is not a time");
        }
    }

    private byte[] output() {
        ProgramResult result;
        try {
            result = programs.run(call());
        } catch (ProgramNotFoundException e) {
            throw failure(("cannot be found. " + Tree.of(exec, "installHint").string()).strip());
        }
        if (result.status() != 0) {
            throw failure("ended with status " + result.status() + ": " + result.lastErrors());
        }
        return result.output();
    }

    private ProgramCall call() {
        Map<String, String> variables = new HashMap<>();
        Tree.of(exec, "env")
                .items()
                .forEach(item ->
                        variables.put(item.at("name").string(), item.at("value").string()));
        variables.put("KUBERNETES_EXEC_INFO", Json.write(information()));
        boolean isPath = command.contains("/") || command.contains(File.separator);
        String program = isPath
                ? profile.user().folder().resolve(command).toAbsolutePath().toString()
                : command;
        return ProgramCall.of(program, Tree.of(exec, "args").strings())
                .withEnvironment(variables)
                .withTimeout(PATIENCE)
                .withOutputLimit(LARGEST_OUTPUT);
    }

    private Map<String, Object> information() {
        Map<String, Object> spec = new HashMap<>(Map.of("interactive", false));
        if (Tree.of(exec, "provideClusterInfo").isTrue()) {
            Map<String, Object> cluster = new HashMap<>(profile.cluster().settings());
            String authority = new LocalFiles(connection).pem(profile.cluster(), "certificate-authority");
            cluster.put("certificate-authority-data", Base64.getEncoder().encodeToString(authority.getBytes(UTF_8)));
            for (Tree extension : Tree.of(cluster, "extensions").items()) {
                if (extension.at("name").string().equals("client.authentication.k8s.io/exec")) {
                    cluster.put("config", extension.at("extension").map());
                }
            }
            cluster.keySet().removeAll(Set.of("extensions", "certificate-authority"));
            spec.put("cluster", cluster);
        }
        return Map.of("apiVersion", Tree.of(exec, "apiVersion").string(), "kind", "ExecCredential", "spec", spec);
    }

    private BerthException failure(String what) {
        return new BerthException("the kubeconfig's credential program \"" + command + "\" " + what);
    }
}
