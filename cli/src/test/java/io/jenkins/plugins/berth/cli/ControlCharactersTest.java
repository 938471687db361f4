package io.jenkins.plugins.berth.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ControlCharactersTest {
    private static final String ESCAPE = "\u001b";

    @TempDir
    Path folder;

    @Test
    void everyControlCharacterButTabsAndLineEndingsIsEscapedHoweverTheTextIsCut() {
        String text = "a\tb\r\nc\rd\n" + ESCAPE + "[2K\u009b1A\b\u007f\0é";
        for (int cut = 0; cut <= text.length(); cut++) {
            StringWriter shown = new StringWriter();
            PrintWriter writer = new PrintWriter(new PlainTextWriter(new PrintWriter(shown)));

            writer.append(text, 0, cut).append(text, cut, text.length()).flush();

            assertThat(shown).hasToString("a\tb\r\nc\\u000dd\n\\u001b[2K\\u009b1A\\u0008\\u007f\\u0000é");
        }
    }

    @Test
    void aChartsErrorAndItsInvalidOutputAreEscaped() {
        Path failing = ChartFiles.named("a")
                .template("a.yaml", "{{ fail \"\\x1b[2Jgone\" }}")
                .writeIn(folder);
        Path invalid = ChartFiles.named("b")
                .template("a.yaml", "a: {{ print \"\\x1b[2Jgone\" }}")
                .writeIn(folder);

        for (Path chart : List.of(failing, invalid)) {
            assertThat(new Terminal().run("template", "r", chart, "--debug").toString())
                    .contains("\\u001b[2Jgone")
                    .doesNotContain(ESCAPE);
        }
    }

    @Test
    void aPipedManifestKeepsItsBytes() {
        Path chart = ChartFiles.named("a").template("a.yaml", "a: 1\rb: 2\n").writeIn(folder);

        assertThat(new Terminal().run("template", "r", chart).succeeded()).contains("a: 1\rb: 2");
    }
}
