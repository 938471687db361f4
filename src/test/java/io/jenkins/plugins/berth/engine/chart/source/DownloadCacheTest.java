package io.jenkins.plugins.berth.engine.chart.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.chart.pack.internal.Sha256;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DownloadCacheTest {
    @TempDir
    Path home;

    private final List<Integer> downloads = new ArrayList<>();

    @Test
    void whatWasUsedLongestAgoMakesRoom() throws IOException {
        DownloadCache cache = new DownloadCache(Map.of("HOME", home.toString(), "BERTH_CACHE_LIMIT_MIB", "1"));
        for (int archive : List.of(1, 2, 1, 3, 1, 3, 2)) {
            byte[] content = new byte[400_000];
            content[0] = (byte) archive;
            cache.archive(Sha256.of(content), "archive", () -> {
                downloads.add(archive);
                return content;
            });
            letTimePass();
        }

        assertThat(downloads).containsExactly(1, 2, 3, 2);
        assertThat(kept()).hasSize(2);
    }

    @Test
    void aLimitThatIsNoNumberIsNamed() {
        assertThatThrownBy(() -> new DownloadCache(Map.of("BERTH_CACHE_LIMIT_MIB", "1G")))
                .hasMessage("BERTH_CACHE_LIMIT_MIB must be a number of mebibytes, not \"1G\"");
    }

    private void letTimePass() throws IOException {
        for (Path file : kept()) {
            Files.setLastModifiedTime(
                    file,
                    FileTime.from(Files.getLastModifiedTime(file).toInstant().minusSeconds(60)));
        }
    }

    private List<Path> kept() {
        return WholeFiles.list(home.resolve(".cache/berth/charts"));
    }
}
