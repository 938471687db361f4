package io.jenkins.plugins.berth.engine.cluster.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.UserEnvironment;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.internal.http.DaemonThreads;
import io.jenkins.plugins.berth.engine.cluster.internal.http.JsonAnswers;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs a kubeconfig's {@code exec} program, as cloud providers' clusters need. Any failure of it is final. */
final class LoginProgram {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int LARGEST_OUTPUT = 1 << 20;

    private final ResolvedContext profile;
    private final ConnectionSettings connection;
    private final Map<String, Object> exec;
    private final String command;

    LoginProgram(ResolvedContext profile, ConnectionSettings connection) {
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
        Process process = start();
        try {
            process.getOutputStream().close();
            Future<byte[]> out = drain(process.getInputStream());
            Future<byte[]> err = drain(process.getErrorStream());
            if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                throw failure("did not end within two minutes");
            }
            if (process.exitValue() != 0) {
                String complaint = new String(err.get(PATIENCE.toSeconds(), TimeUnit.SECONDS), UTF_8);
                throw failure("ended with status " + process.exitValue() + ": " + complaint.strip());
            }
            return out.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        } catch (IOException | ExecutionException | TimeoutException e) {
            throw failure("could not be read: " + e.getMessage());
        } finally {
            process.destroyForcibly();
        }
    }

    private Process start() {
        List<String> words = new ArrayList<>(List.of(executable()));
        words.addAll(Tree.of(exec, "args").strings());
        ProcessBuilder builder = new ProcessBuilder(words);
        Map<String, String> variables = builder.environment();
        variables.putAll(connection.environment());
        Tree.of(exec, "env")
                .items()
                .forEach(item ->
                        variables.put(item.at("name").string(), item.at("value").string()));
        variables.put("KUBERNETES_EXEC_INFO", Json.write(information()));
        try {
            return builder.start();
        } catch (IOException e) {
            throw failure(("cannot be started. " + Tree.of(exec, "installHint").string()).strip());
        }
    }

    /** Java would search its own PATH, not the one of the build or the terminal that it was given. */
    private String executable() {
        if (command.contains("/") || command.contains(File.separator)) {
            return profile.user().folder().resolve(command).toString();
        }
        return new UserEnvironment(connection.environment())
                .onPath(command)
                .map(Path::toString)
                .orElse(command);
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

    private static Future<byte[]> drain(InputStream stream) {
        FutureTask<byte[]> task = new FutureTask<>(() -> {
            try (stream) {
                return stream.readNBytes(LARGEST_OUTPUT);
            }
        });
        DaemonThreads.start("credential program", task);
        return task;
    }

    private BerthException failure(String what) {
        return new BerthException("the kubeconfig's credential program \"" + command + "\" " + what);
    }
}
