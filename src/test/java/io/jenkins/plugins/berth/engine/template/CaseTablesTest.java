package io.jenkins.plugins.berth.engine.template;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.template.internal.value.TemplateException;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Quoting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the tables in {@code src/test/resources/template}. Each template line is followed by {@code = "OUTPUT"} or by
 * {@code ! REASON}. In a template, the symbols for return and carriage return stand for those characters.
 */
class CaseTablesTest {
    private record Case(String template, String expectation) {}

    @Test
    void eachCaseGivesItsOutputOrItsError() throws IOException {
        SoftAssertions softly = new SoftAssertions();
        for (Case sample : cases()) {
            softly.assertThat(outcome(sample.template)).as(sample.template).isEqualTo(sample.expectation);
        }
        softly.assertAll();
    }

    @Test
    void helmAgreesWithEachCase(@TempDir Path folder) throws IOException {
        assertThat(HelmOracle.differences(cases().stream().map(Case::template).toList(), folder))
                .isEmpty();
    }

    @Test
    void theComparisonNoticesOtherOutputAndErrorsOnEitherSide(@TempDir Path folder) throws IOException {
        String onlyHelmRenders = "{{ required \"\" 1 }}";
        String onlyBerthRenders =
                "{{ define \"r\" }}{{ if . }}{{ include \"r\" (sub . 1) }}{{ end }}{{ end }}{{ include \"r\" 1010 }}";
        assertThat(HelmOracle.differences(List.of("{{ uuidv4 }}", onlyHelmRenders, onlyBerthRenders, "same"), folder))
                .hasSize(3);
    }

    static String outcome(String template) {
        try {
            return "= " + Quoting.quote(Samples.render(template));
        } catch (TemplateException failure) {
            return "! " + failure.reason();
        }
    }

    private static List<Case> cases() throws IOException {
        List<Case> cases = new ArrayList<>();
        for (String table : List.of("language.txt", "functions.txt")) {
            Iterator<String> lines = Files.readAllLines(Path.of("src/test/resources/template", table)).stream()
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .iterator();
            while (lines.hasNext()) {
                cases.add(new Case(lines.next().replace('\u23ce', '\n').replace('\u240d', '\r'), lines.next()));
            }
        }
        return cases;
    }
}
