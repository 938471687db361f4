package io.jenkins.plugins.berth.cli.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import io.jenkins.plugins.berth.testing.AgeKey;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.Project;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Values files that the real sops encrypted. */
class SopsValuesTest {
    private static final String CHART = "cli/src/test/resources/charts/shop";

    private final AgeKey key = AgeKey.generate();
    private final Terminal terminal = new Terminal().withVariable("PATH", Project.pathWith(Program.SOPS));
    private final Terminal withKey = terminal.withVariable("SOPS_AGE_KEY", key.secret());
    private Project project;
    private Path file;

    @BeforeEach
    void encrypt(@TempDir Path directory) {
        project = new Project(directory);
        file = key.encrypt(project.write("prod.yaml", "greeting: hunter2\n"));
    }

    @Test
    void areDecryptedHoweverTheyAreNamedOrSaved() {
        Path json = key.encrypt(project.write("prod.json", "{\"greeting\": \"hunter2\"}"));
        Path windows = project.write(
                "windows.txt", "\uFEFF" + project.read("prod.yaml").replace("\n", "\r\n"));

        for (Object name : List.of(file, "secrets://" + file, json, windows)) {
            assertThat(withKey.run("template", CHART, "-f", name).succeeded())
                    .contains("hunter2")
                    .doesNotContain("ENC[");
        }
    }

    @Test
    void onlyWhatWasEncryptedIsSecret() {
        key.encrypt(
                project.write("part.yaml", "user: ana\nenv: [{name: A, password: x}]\n"),
                "--encrypted-regex",
                "^password$");
        Map<String, String> environment = Map.of("PATH", Project.pathWith(Program.SOPS), "SOPS_AGE_KEY", key.secret());

        LoadedValues values = UserValues.builder()
                .file("part.yaml")
                .build()
                .load(
                        project.directory(),
                        InputStream.nullInputStream(),
                        environment,
                        ProgramRunner.local(environment, project.directory(), line -> {}));

        assertThat(values.secretPaths()).containsExactly("env[0].password");
        assertThat(values.values()).containsOnlyKeys("user", "env");
    }

    @Test
    void areRefusedWithoutSopsOrAKey() {
        assertThat(withKey.withVariable("PATH", project.directory())
                        .run("template", CHART, "-f", file)
                        .failed())
                .contains("prod.yaml is encrypted by SOPS", "cannot run sops: it is not on PATH");
        assertThat(terminal.withVariable("SOPS_AGE_KEY", AgeKey.generate().secret())
                        .run("template", CHART, "-f", file)
                        .failed())
                .contains("prod.yaml is encrypted by SOPS", "no key that opens it");
    }

    @Test
    void areRefusedIfEditedWithoutSops() {
        String text = project.read("prod.yaml");

        assertThat(withKey.run("template", CHART, "-f", project.write("added.yaml", "a_unencrypted: 1\n" + text))
                        .failed())
                .contains("no longer matches its MAC");
        assertThat(withKey.run(
                                "template",
                                CHART,
                                "-f",
                                project.write("cut.yaml", text.substring(0, text.indexOf("sops:"))))
                        .failed())
                .contains("cut.yaml:1: greeting was encrypted by SOPS");
    }
}
