package io.jenkins.plugins.berth.engine.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChartArchiveTest {
    private final ChartFiles shop = ChartFiles.named("shop");

    @Test
    void readsNamesAsAnyPackerWritesThem() {
        Chart chart = Chart.fromArchive(
                "shop.tgz",
                shop.packed(
                        new TarArchiveEntry("shop/conf/"),
                        new TarArchiveEntry("shop/./conf//a"),
                        new TarArchiveEntry("shop\\conf\\b"),
                        new TarArchiveEntry("shop/" + "長".repeat(80))));

        assertThat(chart.files()).extracting(ChartFile::name).containsExactly("conf/a", "conf/b", "長".repeat(80));
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop/../x", "shop/a/../../x", "shop//x", "shop/c:/x", "shop\\..\\x", "../x", "x"})
    void refusesAnEntryOutsideTheChart(String name) {
        assertRefused(shop.packed(new TarArchiveEntry(name)), "the entry " + name + " lies outside the chart's folder");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../../x", "/x"})
    void refusesALinkThatLeavesTheChart(String target) {
        TarArchiveEntry link = new TarArchiveEntry("shop/conf/link", TarConstants.LF_SYMLINK);
        link.setLinkName(target);

        assertRefused(shop.packed(link), "the symbolic link shop/conf/link leaves the chart");
    }

    @Test
    void refusesWhatIsNotAWholeArchive() {
        byte[] packed = shop.packed();

        assertRefused(new byte[0], "shop.tgz is not a chart archive");
        assertRefused(Arrays.copyOf(packed, packed.length / 2), "shop.tgz is not a chart archive");
    }

    @Test
    void nestedArchivesShareOneLimitOnTheirUnpackedSize() {
        byte[] heavy = ChartFiles.named("heavy")
                .file("zeros", new byte[LoadBudget.MAX_FILE_BYTES])
                .packed();
        IntStream.range(0, 21).forEach(i -> shop.file("charts/heavy" + i + ".tgz", heavy));

        assertRefused(shop.packed(), "over the limit of 100 MiB when unpacked");
    }

    @Test
    void refusesTooManyFiles() {
        byte[] many = ChartFiles.named("many")
                .packed(IntStream.range(0, 1000)
                        .mapToObj(i -> new TarArchiveEntry("many/" + i))
                        .toArray(TarArchiveEntry[]::new));
        IntStream.range(0, 20).forEach(i -> shop.file("charts/many" + i + ".tgz", many));

        assertRefused(shop.packed(), "over the limit of 20000 files and folders");
    }

    @Test
    void refusesSubchartsNestedTooDeeply() {
        ChartFiles chart = shop;
        for (int level = 0; level < LoadBudget.MAX_NESTING; level++) {
            chart = ChartFiles.named("a").subchart(chart);
        }

        assertThat(chart.load().subcharts()).hasSize(1);
        assertRefused(ChartFiles.named("a").subchart(chart).packed(), "deeper than the limit of 20 levels");
    }

    private static void assertRefused(byte[] archive, String message) {
        assertThatThrownBy(() -> Chart.fromArchive("shop.tgz", archive))
                .isInstanceOf(BerthException.class)
                .hasMessageContaining(message);
    }
}
