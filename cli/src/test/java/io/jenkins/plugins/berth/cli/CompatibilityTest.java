package io.jenkins.plugins.berth.cli;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.semver.Version;
import io.jenkins.plugins.berth.testing.Promises;
import io.jenkins.plugins.berth.testing.PublicClasses;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** No public class or member, command or flag of a released version disappears. */
class CompatibilityTest {
    private static final String CLASSES = "engine-classes.txt";
    private static final String COMMANDS = "commands.txt";

    @Test
    void publicClassesStay() throws Exception {
        Promises.assertKept(CLASSES, PublicClasses.beside(Berth.class).stream().flatMap(PublicClasses::describe));
    }

    @Test
    void commandsAndFlagsStay() throws Exception {
        Promises.assertKept(COMMANDS, describe("berth", allCommands()));
    }

    @Test
    void aMissingClassIsNamedWithItsMethods() throws Exception {
        Stream<String> without = PublicClasses.beside(Berth.class).stream()
                .filter(type -> type != Version.class)
                .flatMap(PublicClasses::describe);

        assertThatThrownBy(() -> Promises.assertKept(CLASSES, without))
                .hasMessageContaining("engine.semver.Version: class")
                .hasMessageContaining("engine.semver.Version: int compareTo(engine.semver.Version)");
    }

    @Test
    void aMissingCommandOrFlagIsNamed() {
        CommandSpec berth = allCommands();
        berth.removeSubcommand("drift");
        CommandSpec rollback = berth.subcommands().get("rollback").getCommandSpec();
        rollback.remove(rollback.findOption("--timeout"));

        assertThatThrownBy(() -> Promises.assertKept(COMMANDS, describe("berth", berth)))
                .hasMessageContaining("berth drift\n")
                .hasMessageContaining("berth rollback --timeout VALUE")
                .hasMessageNotContaining("berth upgrade");
    }

    private static CommandSpec allCommands() {
        return CommandTree.startingWith("--help").getCommandSpec();
    }

    private static Stream<String> describe(String typed, CommandSpec command) {
        Stream<String> flags =
                command.options().stream().flatMap(CompatibilityTest::forms).map(flag -> typed + " " + flag);
        Stream<String> below = command.subcommands().entrySet().stream().flatMap(entry -> {
            CommandSpec subcommand = entry.getValue().getCommandSpec();
            String name = typed + " " + entry.getKey();
            return entry.getKey().equals(subcommand.name())
                    ? describe(name, subcommand)
                    : Stream.of(name + " means " + subcommand.name());
        });
        return Stream.of(Stream.of(typed), flags, below).flatMap(lines -> lines);
    }

    /** A flag that starts to need a value, or stops taking one, breaks scripts as one that has gone does. */
    private static Stream<String> forms(OptionSpec option) {
        Stream<String> alone =
                Arrays.stream(option.names()).filter(name -> option.arity().min() == 0);
        Stream<String> withValue = Arrays.stream(option.names())
                .filter(name -> option.arity().max() > 0)
                .map(name -> name + " VALUE");
        return Stream.concat(alone, withValue);
    }
}
