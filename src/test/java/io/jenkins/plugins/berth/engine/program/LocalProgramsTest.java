package io.jenkins.plugins.berth.engine.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.testing.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalProgramsTest {
    @TempDir
    Path directory;

    private final List<String> shown = new CopyOnWriteArrayList<>();

    private ProgramResult run(ProgramCall call) {
        Map<String, String> environment = Map.of("PATH", directory.resolve("bin") + ":/usr/bin:/bin", "USERS", "own");
        return ProgramRunner.local(environment, directory, shown::add).run(call);
    }

    private static ProgramCall shell(String script) {
        return ProgramCall.of("sh", List.of("-c", script));
    }

    @Test
    void findsAProgramOnTheUsersPathOrFromItsDirectory() throws IOException {
        Path tool = Files.createDirectory(directory.resolve("bin")).resolve("tool");
        Files.writeString(tool, "#!/bin/sh\necho \"$1|$USERS|$EXTRA|${PWD##*/}\"\n");
        assertThat(tool.toFile().setExecutable(true)).isTrue();

        for (String program : List.of("tool", "./tool")) {
            ProgramCall call = ProgramCall.of(program, List.of("$HOME *")).withEnvironment(Map.of("EXTRA", "x"));
            assertThat(run(call.in("bin")).outputOfSuccess()).asString(UTF_8).isEqualTo("$HOME *|own|x|bin\n");
        }
        assertThatThrownBy(() -> run(ProgramCall.of("absent", List.of())))
                .isInstanceOf(ProgramNotFoundException.class)
                .hasMessage("cannot run absent: it is not on PATH");
    }

    @Test
    void passesMoreThanAPipeHoldsAndToleratesUnreadInput() {
        byte[] input = "0123456789".repeat(100_000).getBytes(UTF_8);

        assertThat(run(shell("cat").withInput(input)).output()).isEqualTo(input);
        assertThat(run(shell("true").withInput(input)).status()).isZero();
    }

    @Test
    void aFailureQuotesStandardErrorButNotTheOutput() {
        ProgramResult result = run(shell("echo secret; printf 'no key' >&2; exit 3"));

        assertThatThrownBy(result::outputOfSuccess).hasMessage("sh ended with status 3: no key");
    }

    @Test
    void stopsAProgramThatPassesALimit() {
        assertThatThrownBy(() -> run(shell("yes").withOutputLimit(1000)))
                .hasMessage("sh printed more than the limit of 1000 bytes");
        assertThatThrownBy(() -> run(shell("sleep 600").withTimeout(Duration.ofSeconds(1))))
                .hasMessage("sh did not end within 1 seconds");
    }

    @Test
    void showsStandardErrorAtOnceAndKillsChildrenOnInterruption() {
        FutureTask<ProgramResult> running = new FutureTask<>(() -> run(shell("sleep 600 & echo $! >&2; wait")));
        Thread thread = new Thread(running);
        thread.start();
        Eventually.holds("the child's id", () -> !shown.isEmpty());
        ProcessHandle child = ProcessHandle.of(Long.parseLong(shown.get(0))).orElseThrow();

        thread.interrupt();

        assertThatThrownBy(running::get).hasCauseInstanceOf(CancelledException.class);
        Eventually.holds("the child's end", () -> child.info().command().isEmpty());
    }
}
