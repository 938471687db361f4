package io.jenkins.plugins.berth.engine.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The text of one file, and the name that messages call it by. */
record Source(String name, String text) {
    Source {
        if (text.length() > Limits.FILE_BYTES) {
            throw tooLarge(name);
        }
        text = text.startsWith("\uFEFF") ? text.substring(1) : text;
        if (text.indexOf('\0') >= 0) {
            throw new BerthException(name + ": this is not UTF-8 text; save it as UTF-8");
        }
    }

    static Source read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in);
        } catch (NoSuchFileException e) {
            throw new BerthException(file + ": no such file or folder", e);
        } catch (IOException e) {
            throw new BerthException("cannot read " + file + ": " + e, e);
        }
    }

    static Source read(String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
        if (bytes.length > Limits.FILE_BYTES) {
            throw tooLarge(name);
        }
        return new Source(name, new String(bytes, UTF_8));
    }

    /** The entries of a folder, in the order that Ansible reads them. */
    static List<Path> entriesOf(Path folder, int depth) {
        if (depth > Limits.DEPTH / 4) {
            throw new BerthException(folder + ": folders are nested too deeply; is a symbolic link looping?");
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted(Comparator.comparing(Source::nameOf)).toList();
        } catch (IOException e) {
            throw new BerthException("cannot read " + folder + ": " + e, e);
        }
    }

    static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }

    static String extensionOf(String fileName) {
        int dot = fileName.lastIndexOf('.');
        return dot > fileName.lastIndexOf('/') + 1 ? fileName.substring(dot) : "";
    }

    boolean isVault() {
        return text.startsWith("$ANSIBLE_VAULT;");
    }

    Place at(int line) {
        return new Place(name, line);
    }

    /** Decoding left a replacement character, which would silently change a name or a value. */
    static void requireUtf8(String text, Place place) {
        if (text.indexOf('\uFFFD') >= 0) {
            throw place.error("this is not UTF-8 text; save the file as UTF-8");
        }
    }

    private static BerthException tooLarge(String name) {
        return new BerthException(name + ": larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MiB");
    }
}
