package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/** A JSON file of claims. It is replaced whole, so a reader needs no lock and a crash leaves no half. */
record ClaimsFile(Path path) {
    Tree read() {
        try {
            return Tree.of(Json.readMap(Files.readString(path), path.toString()));
        } catch (NoSuchFileException noClaimYet) {
            return Tree.of(null);
        } catch (IOException e) {
            throw new BerthException("cannot read the claims in " + path + ": " + e, e);
        }
    }

    void write(Map<String, Object> content) {
        Path draft = Path.of(path + ".new");
        try {
            Files.deleteIfExists(draft);
            Files.writeString(draft, Json.write(content), StandardOpenOption.CREATE_NEW, StandardOpenOption.DSYNC);
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new BerthException("cannot save the claims in " + path + ": " + e, e);
        }
    }
}
