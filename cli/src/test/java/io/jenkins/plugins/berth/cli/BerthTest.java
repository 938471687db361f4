package io.jenkins.plugins.berth.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class BerthTest {
    private static final String SHOP = "examples/charts/shop";

    private final Terminal terminal = new Terminal();

    @Test
    void everyCommandIsListedAndHasHelp() {
        String overview = terminal.run().succeeded();

        for (CommandLine command : CommandTree.startingWith("").getSubcommands().values()) {
            String name = command.getCommandName();
            assertThat(overview).contains("\n  " + name);
            assertThat(terminal.run("help", name).succeeded()).contains("Usage: berth " + name);
        }
    }

    @Test
    void flagsMayComeBeforeTheCommand() {
        assertThat(terminal.run("-n", "template", "--set=replicas=7", "template", "shop", SHOP)
                        .succeeded())
                .contains("replicas: 7");
    }

    @Test
    void aMistakeInTheArgumentsIsOneLine() {
        assertThat(terminal.run("instal").failed()).hasLineCount(1).contains("instal", "berth --help");
        assertThat(terminal.run("sandbox").failed()).hasLineCount(1).contains("name a command: up, down");
        assertThat(terminal.run("rollback", "shop", "--timeout", "5").failed())
                .hasLineCount(1)
                .contains("\"5\" is not a duration");
    }

    @Test
    void bashCompletesCommands(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(
                folder.resolve("berth.bash"), terminal.run("completion", "bash").succeeded());
        String press =
                "source \"$0\"; COMP_WORDS=(berth rol); COMP_LINE='berth rol'; COMP_CWORD=1; _complete_berth; echo $COMPREPLY";

        assertThat(Outcome.of(new ProcessBuilder("bash", "-c", press, script.toString()))
                        .succeeded())
                .isEqualTo("rollback\n");
    }
}
