package io.jenkins.plugins.berth.engine.template;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** For a longer search, run with {@code -Dberth.seed=N -Dberth.scale=N}. */
class HelmAgreementTest {
    private static final long SEED = Long.getLong("berth.seed", 1);
    private static final int SCALE = Integer.getInteger("berth.scale", 1);

    @Test
    void everyFunctionGivesHelmsResultOrFailsAsInHelm(@TempDir Path folder) throws IOException {
        assertAgreement(new TemplateGenerator(SEED).calls(10 * SCALE), folder);
    }

    @Test
    void generatedProgramsRenderOrFailAsInHelm(@TempDir Path folder) throws IOException {
        assertAgreement(
                Stream.generate(new TemplateGenerator(SEED)::program)
                        .limit(500L * SCALE)
                        .toList(),
                folder);
    }

    private static void assertAgreement(List<String> templates, Path folder) throws IOException {
        long rendered = templates.stream()
                .filter(text -> Samples.tryRender(text).isPresent())
                .count();
        assertThat((double) rendered / templates.size())
                .as("share that renders")
                .isBetween(0.5, 0.99);
        assertThat(String.join("", HelmOracle.differences(templates, folder))).isEmpty();
    }
}
