package io.jenkins.plugins.berth.engine.release.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jenkins.plugins.berth.engine.release.HookRun;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixture is what Berth 0.1 wrote. Never edit it: a new format gets a folder of its own. */
class FormatOneTest {
    private final TestJob job;

    FormatOneTest(@TempDir Path folder) throws IOException {
        PathUtils.copyDirectory(Path.of("src/test/resources/history/format-1"), folder);
        job = new TestJob(folder);
    }

    @Test
    void theIndexIsRead() {
        assertThat(job.lines())
                .containsExactly(
                        "7 Deployed Release page",
                        "6 Superseded #4",
                        "5 Superseded #3",
                        "4 Failed, undone #3",
                        "3 Superseded Outside Jenkins",
                        "2 Superseded #2",
                        "1 Superseded #1");
    }

    @Test
    void reportsAndManifestsAreRead() throws IOException {
        Report failure = job.history.report(job.row(4).entry().source()).orElseThrow();

        assertThat(failure.cause()).contains("exit code 3");
        assertThat(failure.hooks())
                .extracting(HookRun::event, HookRun::succeeded)
                .containsExactly(tuple("pre-upgrade", false), tuple("pre-rollback", true));
        assertThat(failure.objects()).hasSize(4);
        assertThat(failure.diff().text()).contains("image: nginx:4.2.0");
        assertThat(Comparison.ofSaved(job.row(6), job.row(7)).diff().text()).contains("+ spec.replicas: 4");
    }
}
