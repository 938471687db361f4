package io.jenkins.plugins.berth.jenkins.execution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.program.ProgramCall;
import io.jenkins.plugins.berth.engine.program.ProgramResult;
import io.jenkins.plugins.berth.testing.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pipes, with a shell that gets no stream of its own. */
class LaunchedProgramsTest {
    @TempDir
    Path workspace;

    private ProgramResult run(LaunchedPrograms.Shell shell, ProgramCall call) {
        return new LaunchedPrograms(shell, workspace, workspace.resolve("tmp"), line -> {}).run(call);
    }

    private LaunchedPrograms.Exit sh(String script) {
        return new LaunchedPrograms.Exit(
                Outcome.of(new ProcessBuilder("sh", script).directory(workspace.toFile()))
                        .status(),
                "");
    }

    @Test
    void moreThanAPipeHoldsPassesBothWays() {
        byte[] input = "0123456789".repeat(100_000).getBytes(UTF_8);

        assertThat(run(this::sh, ProgramCall.of("cat", List.of()).withInput(input))
                        .outputOfSuccess())
                .isEqualTo(input);
        assertThat(run(this::sh, ProgramCall.of("false", List.of()).withInput(input))
                        .status())
                .isOne();
        assertThat(workspace.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    void whatKeepsAProgramFromStartingIsNamed() {
        ProgramCall call = ProgramCall.of("cat", List.of());

        assertThatThrownBy(() -> run(script -> new LaunchedPrograms.Exit(1, "the container is gone"), call))
                .hasMessage("cannot run cat: the container is gone");
        assertThatThrownBy(() -> run(this::sh, call.in("absent")))
                .hasMessageContainingAll("cannot run cat: ", "absent");
        assertThat(workspace.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    void onWindowsANameIsFoundWhateverItsCase() {
        assertThat(EngineVariables.onWindows(Map.of("KubeConfig", "a")))
                .isEqualTo(Map.of("KubeConfig", "a", "KUBECONFIG", "a"));
    }
}
