package io.jenkins.plugins.berth.engine.chart.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.ChartFile;
import io.jenkins.plugins.berth.engine.chart.RawChart;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The files that a new chart starts with. {@code <CHARTNAME>} in them stands for its name, as in Helm's starters. */
public final class Starter {
    private static final String METADATA = "Chart.yaml";
    private static final List<String> BUILT_IN = List.of(
            METADATA,
            "values.yaml",
            "helmignore",
            "templates/NOTES.txt",
            "templates/_helpers.tpl",
            "templates/deployment.yaml",
            "templates/service.yaml",
            "templates/serviceaccount.yaml",
            "templates/ingress.yaml",
            "templates/hpa.yaml",
            "templates/tests/reachable.yaml");

    private Starter() {}

    /** Writes Berth's own starter, a web service with a test, into a new folder whose name becomes the chart's. */
    public static void create(Path folder) {
        write(folder, new LinkedHashMap<>(), BUILT_IN);
    }

    /** The same with the files of another chart, but for its Chart.yaml. */
    public static void createFrom(Path starter, Path folder) {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (ChartFile file : RawChart.read(starter).files()) {
            files.put(file.name(), file.data());
        }
        write(folder, files, List.of(METADATA));
    }

    private static void write(Path folder, Map<String, byte[]> files, List<String> builtIn) {
        String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
        if (!name.matches("[a-zA-Z0-9._-]{1,250}")) {
            throw new BerthException(
                    "a chart's name may hold only letters, digits, \".\", \"_\" and \"-\", not \"" + name + "\"");
        }
        for (String path : builtIn) {
            // Build tools leave out resources whose names start with a dot.
            files.put(path.equals("helmignore") ? ".helmignore" : path, resource(path));
        }
        files.replaceAll(
                (path, data) -> path.equals(METADATA) || path.equals("values.yaml") || path.startsWith("templates/")
                        ? new String(data, UTF_8).replace("<CHARTNAME>", name).getBytes(UTF_8)
                        : data);
        WholeFiles.writeFolder(folder, files);
    }

    private static byte[] resource(String path) {
        try (InputStream content = Objects.requireNonNull(Starter.class.getResourceAsStream("starter/" + path), path)) {
            return content.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
