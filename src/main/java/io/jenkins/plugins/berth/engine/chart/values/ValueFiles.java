package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.web.Tls;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.chart.web.Web;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;

/** Reads what {@code -f} and {@code --set-file} name: a file, an address or standard input. */
final class ValueFiles {
    static final ValueFiles NONE = new ValueFiles(Path.of(""), InputStream.nullInputStream(), Map.of());

    private static final int LIMIT_MIB = 64;
    private static final int LIMIT = LIMIT_MIB * 1024 * 1024;

    private final Path folder;
    private final InputStream standardInput;
    private final Map<String, String> environment;

    ValueFiles(Path folder, InputStream standardInput, Map<String, String> environment) {
        this.folder = folder;
        this.standardInput = standardInput;
        this.environment = environment;
    }

    static String shown(String name) {
        return isStandardInput(name) ? "standard input" : Urls.isHttp(name) ? Urls.shown(name) : name;
    }

    byte[] read(String name) {
        if (Urls.isHttp(name)) {
            return new Web(environment, Tls.DEFAULT)
                    .get(Urls.parse(name), Map.of())
                    .body();
        }
        try {
            if (isStandardInput(name)) {
                return limited(standardInput, name);
            }
            try (InputStream file = Files.newInputStream(folder.resolve(name))) {
                return limited(file, name);
            }
        } catch (NoSuchFileException | InvalidPathException e) {
            throw new BerthException(name + ": no such file", e);
        } catch (AccessDeniedException e) {
            throw new BerthException(name + ": permission denied", e);
        } catch (IOException e) {
            throw new BerthException(shown(name) + ": cannot be read: " + e.getMessage(), e);
        }
    }

    private static boolean isStandardInput(String name) {
        return name.strip().equals("-");
    }

    private static byte[] limited(InputStream input, String name) throws IOException {
        byte[] bytes = input.readNBytes(LIMIT + 1);
        if (bytes.length > LIMIT) {
            throw new BerthException(shown(name) + ": larger than the limit of " + LIMIT_MIB + " MiB");
        }
        return bytes;
    }
}
