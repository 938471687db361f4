package io.jenkins.plugins.berth.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.testing.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartUpTrainingTest {
    /** The launcher hides a failure of the training, and only starts slowly. */
    @Test
    void usesTheClassesOfADeploy(@TempDir Path folder) {
        Path classes = folder.resolve("classes");
        ProcessBuilder training = Berth.process(List.of());
        List<String> words = training.command();
        words.set(words.size() - 1, StartUpTraining.class.getName());
        words.add(1, "-XX:DumpLoadedClassList=" + classes);

        Outcome.of(training).succeeded();

        assertThat(classes)
                .content()
                .contains("sun/security/ssl/ClientHello", "verb/Rollout", "run/SetRollout", "schema/JsonSchema");
    }
}
