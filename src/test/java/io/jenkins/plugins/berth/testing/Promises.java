package io.jenkins.plugins.berth.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What each released version offered, in listings that every later version must still satisfy. */
public final class Promises {
    /** Holds a directory for each released version. */
    public static final Path RELEASED = Path.of("src/test/resources/released");

    /** The system property that names a new version, whose listings and fixtures are to be written. */
    public static final String RECORD = "berth.record";

    private Promises() {}

    /** Fails with the lines of this listing, of any released version, that are no longer offered. */
    public static void assertKept(String listing, Stream<String> offeredNow) throws IOException {
        Set<String> offered = offeredNow.collect(Collectors.toCollection(TreeSet::new));
        String recorded = System.getProperty(RECORD);
        if (recorded != null) {
            Files.write(Files.createDirectories(RELEASED.resolve(recorded)).resolve(listing), offered);
        }
        for (Path version : versions()) {
            List<String> promised = Files.readAllLines(version.resolve(listing));
            assertThat(promised).as("%s", version.resolve(listing)).isNotEmpty();
            List<String> gone =
                    promised.stream().filter(line -> !offered.contains(line)).toList();
            assertThat(gone)
                    .withFailMessage(
                            "Berth %s offered these, so they must stay:%n%s",
                            version.getFileName(), String.join("\n", gone))
                    .isEmpty();
        }
    }

    public static List<Path> versions() throws IOException {
        try (Stream<Path> entries = Files.list(RELEASED)) {
            List<Path> versions = entries.filter(Files::isDirectory).sorted().toList();
            assertThat(versions).as("%s", RELEASED).isNotEmpty();
            return versions;
        }
    }
}
