package io.jenkins.plugins.berth.engine.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnsibleConfigTest {
    private static final String TEXT =
            """
            # The team's settings
            [defaults]
            Inventory = stages/../hosts.ini ; the usual one
            remote_user: "deploy"
            callbacks_enabled = timer,
              remote_user = nobody

            remote_port=2222
            private_key_file = ~/.ssh/${STAGE}.pem
            [ssh_connection]
            remote_user = other
            """;

    @TempDir
    Path folder;

    @Test
    void theSettingsAreThoseThatAnsibleReads() throws IOException {
        Path file =
                Files.writeString(Files.createDirectory(folder.resolve("etc")).resolve("ansible.cfg"), TEXT);
        Map<String, String> environment =
                Map.of("ANSIBLE_CONFIG", file.toString(), "HOME", folder.toString(), "STAGE", "prod");
        ProcessBuilder oracle = new ProcessBuilder(
                        Program.ANSIBLE.path().resolveSibling("ansible-config").toString(), "dump", "--only-changed")
                .redirectErrorStream(true);
        oracle.environment().putAll(environment);
        oracle.environment().put("LC_ALL", "C.UTF-8");

        AnsibleConfig config = AnsibleConfig.of(folder, environment, Events.NONE);

        assertThat(new String(oracle.start().getInputStream().readAllBytes(), UTF_8))
                .contains(
                        "DEFAULT_HOST_LIST(" + file + ") = ['"
                                + config.inventory().orElseThrow() + "']\n",
                        "DEFAULT_REMOTE_USER(" + file + ") = " + config.user().orElseThrow() + "\n",
                        "DEFAULT_REMOTE_PORT(" + file + ") = " + config.port().orElseThrow() + "\n",
                        "DEFAULT_PRIVATE_KEY_FILE(" + file + ") = "
                                + config.privateKeyFile().orElseThrow() + "\n");
    }

    @Test
    void variablesWinAndAFileFromWindowsReadsTheSame() throws IOException {
        Files.writeString(folder.resolve("ansible.cfg"), "\uFEFF" + TEXT.replace("\n", "\r\n"));

        AnsibleConfig config = AnsibleConfig.of(folder, Map.of("ANSIBLE_REMOTE_PORT", "23"), Events.NONE);

        assertThat(config.user()).contains("deploy");
        assertThat(config.port()).contains("23");
        assertThat(config.inventory()).contains(folder.resolve("hosts.ini"));
    }

    @Test
    void aMistakeIsNamedWithItsLine() throws IOException {
        Files.writeString(folder.resolve("ansible.cfg"), "[defaults]\nremote_port = 22 # ssh\n");

        assertThatThrownBy(() -> AnsibleConfig.of(folder, Map.of(), Events.NONE))
                .hasMessageContaining("ansible.cfg:2: remote_port must be a number");
    }
}
