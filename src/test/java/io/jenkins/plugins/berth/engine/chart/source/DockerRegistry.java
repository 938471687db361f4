package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.contentOf;

import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;

/** The real registry on a loopback port of its own choice. Those in one folder share their storage. */
public record DockerRegistry(Process process, String address) implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("listening on (127\\.0\\.0\\.1:\\d+)");

    /** Takes the {@code tls} and {@code auth} sections of the registry's configuration. */
    public static DockerRegistry start(Path folder, Map<String, Object> tls, Map<String, Object> auth)
            throws IOException {
        Path configuration = Files.writeString(
                Files.createTempFile(folder, "registry", ".yaml"),
                Yaml.write(Map.of(
                        "version",
                        0.1,
                        "storage",
                        Map.of(
                                "filesystem",
                                Map.of(
                                        "rootdirectory",
                                        folder.resolve("storage").toString())),
                        "http",
                        Map.of("addr", "127.0.0.1:0", "tls", tls),
                        "auth",
                        auth)));
        Path log = Files.createTempFile(folder, "registry", ".log");
        Process process = Program.REGISTRY
                .command("serve", configuration)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        String printed = Eventually.value(
                "the registry to listen",
                () -> contentOf(log.toFile(), UTF_8),
                text -> LISTENING.matcher(text).find() || !process.isAlive());
        return new DockerRegistry(
                process,
                LISTENING
                        .matcher(printed)
                        .results()
                        .findFirst()
                        .orElseThrow(() -> new AssertionError(printed))
                        .group(1));
    }

    /** One with TLS, for the user "me" with the password "hunter2". */
    public static DockerRegistry guarded(Path folder, Identity identity) throws IOException {
        Path users = Files.writeString(
                folder.resolve("htpasswd"), "me:" + OpenBSDBCrypt.generate("hunter2".toCharArray(), new byte[16], 4));
        return start(
                folder,
                Map.of(
                        "certificate",
                        identity.certificateFile().toString(),
                        "key",
                        identity.keyFile().toString()),
                Map.of("htpasswd", Map.of("realm", "test", "path", users.toString())));
    }

    ChartRequest.Builder chart(String reference) {
        return ChartRequest.builder("oci://" + address + "/team/" + reference);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
