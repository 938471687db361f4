package io.jenkins.plugins.berth.engine.chart.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFile;
import io.jenkins.plugins.berth.engine.chart.RawChart;
import io.jenkins.plugins.berth.engine.chart.pack.internal.Sha256;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A chart's .tgz in memory, with its provenance file if it has one. Immutable. */
public final class ChartPackage {
    private static final String PROVENANCE = ".prov";

    private final Chart chart;
    private final String fileName;
    private final byte[] archive;
    private final @Nullable String provenance;

    private ChartPackage(Chart chart, String fileName, byte[] archive, @Nullable String provenance) {
        this.chart = chart;
        this.fileName = fileName;
        this.archive = archive;
        this.provenance = provenance;
    }

    /** Packages a chart with its subcharts. The same chart gives the same bytes, wherever and whenever. */
    public static ChartPackage of(Chart chart) {
        checkSchemas(chart);
        return new ChartPackage(chart, chart + ".tgz", new PackedFiles(chart).archive(chart.name()), null);
    }

    /** Takes an archive as it is. The location is for messages. */
    public static ChartPackage fromArchive(String location, byte[] archive) {
        Chart chart = Chart.fromArchive(location, archive);
        return new ChartPackage(chart, chart + ".tgz", archive.clone(), null);
    }

    /** Reads an archive, and the provenance file beside it. */
    public static ChartPackage read(Path file) {
        if (Files.isDirectory(file)) {
            throw new BerthException(
                    file + " is a folder, and only a chart's .tgz can be signed or published; package it first");
        }
        ChartPackage read =
                fromArchive(file.toString(), WholeFiles.read(file)).named(String.valueOf(file.getFileName()));
        return WholeFiles.textIfPresent(provenanceBeside(file))
                .map(read::withProvenance)
                .orElse(read);
    }

    /** A digest of what a chart holds. It is the same for a folder and for its package, whoever made that. */
    public static String contentDigest(Chart chart) {
        return new PackedFiles(chart).digest();
    }

    private static void checkSchemas(Chart chart) {
        chart.schema().ifPresent(schema -> Json.read(schema.text(), chart.name() + "/" + schema.name()));
        chart.subcharts().forEach(ChartPackage::checkSchemas);
    }

    public Chart chart() {
        return chart;
    }

    /** What a provenance file calls the archive: {@code NAME-VERSION.tgz}, unless it was found under another name. */
    public String fileName() {
        return fileName;
    }

    public byte[] archive() {
        return archive.clone();
    }

    /** The digest of the archive's bytes. */
    public String digest() {
        return Sha256.of(archive);
    }

    public Optional<String> provenance() {
        return Optional.ofNullable(provenance);
    }

    public ChartPackage named(String name) {
        return new ChartPackage(chart, name, archive, provenance);
    }

    public ChartPackage withProvenance(String text) {
        return new ChartPackage(chart, fileName, archive, text);
    }

    public ChartPackage signedWith(SigningKey key) {
        String files = Yaml.write(Map.of("files", Map.of(fileName, digest())));
        return withProvenance(ClearSigned.sign(Yaml.write(chart.metadata().toMap()) + "\n...\n" + files, key));
    }

    /** Fails unless a key of the keyring has signed exactly this archive, under this name. */
    public Signer verify(Keyring keyring) {
        if (provenance == null) {
            throw new BerthException(fileName + " is not signed: there is no " + fileName + PROVENANCE);
        }
        ClearSigned signed = ClearSigned.parse(provenance, fileName + PROVENANCE);
        Signer signer = keyring.signerOf(signed);
        String[] parts = signed.text().split("\n\\.\\.\\.\n");
        String promised = parts.length < 2
                ? ""
                : Tree.of(Yaml.readMap(parts[1], signed.name()), "files", fileName)
                        .string();
        if (promised.isEmpty()) {
            throw new BerthException(signed.name() + " does not sign a file named " + fileName);
        }
        if (!promised.equals(digest())) {
            throw new BerthException(
                    fileName + " is not what was signed: its digest is " + digest() + ", not " + promised);
        }
        return signer;
    }

    /** Writes the archive and its provenance file, and returns the archive's path. */
    public Path writeIn(Path folder) {
        Path file = folder.resolve(fileName);
        boolean replacesOther = Files.exists(provenanceBeside(file))
                && WholeFiles.readIfPresent(file)
                        .filter(old -> !Arrays.equals(old, archive))
                        .isPresent();
        WholeFiles.write(file, archive);
        if (provenance != null) {
            WholeFiles.write(provenanceBeside(file), provenance.getBytes(UTF_8));
        } else if (replacesOther) {
            // It signed what is gone, and would be published with what took its place.
            WholeFiles.delete(provenanceBeside(file));
        }
        return file;
    }

    /** Writes the files into a new folder of the chart's name, and returns that. A link becomes an empty file. */
    public Path unpackIn(Path parent) {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (ChartFile file : RawChart.fromArchive(fileName, archive).files()) {
            files.put(file.name(), file.data());
        }
        Path folder = parent.resolve(chart.name());
        WholeFiles.writeFolder(folder, files);
        return folder;
    }

    private static Path provenanceBeside(Path archive) {
        return archive.resolveSibling(archive.getFileName() + PROVENANCE);
    }
}
