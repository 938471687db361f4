package io.jenkins.plugins.berth.engine.release.history;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The history's records as JSON files, each marked with the version of its format. */
final class Documents {
    static final int FORMAT = 1;

    private static final ObjectMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    private Documents() {}

    /** The file is there, but is not what it should be. */
    static final class DamagedException extends BerthException {
        private static final long serialVersionUID = 1L;

        DamagedException(Path file, String cause) {
            super(file.getFileName() + " is damaged: " + cause);
        }
    }

    static <T> Optional<T> read(Path file, Class<T> type) {
        try {
            JsonNode document = JSON.readTree(Files.readAllBytes(file));
            int format = document.path("format").asInt();
            if (format > FORMAT) {
                throw new BerthException(file.getFileName() + " has format " + format + ", and this version of Berth"
                        + " reads up to " + FORMAT + ": upgrade the plugin");
            }
            if (format < 1 || !document.path("content").isObject()) {
                throw new DamagedException(file, "it has no format or no content");
            }
            return Optional.of(JSON.treeToValue(document.get("content"), type));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (JsonProcessingException e) {
            throw new DamagedException(file, e.getOriginalMessage());
        } catch (IOException e) {
            throw new BerthException("cannot read " + file.getFileName() + ": " + e);
        }
    }

    static void write(Path file, Record content) throws IOException {
        replace(
                file,
                JSON.writeValueAsBytes(
                        JSON.createObjectNode().put("format", FORMAT).putPOJO("content", content)));
    }

    /** Makes the file's folder but not the folder above: a job that was deleted must not come back. */
    static void replace(Path file, byte[] content) throws IOException {
        Path folder = Objects.requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectory(folder);
        }
        Path draft = Files.write(folder.resolve(file.getFileName() + ".tmp"), content);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    static Map<String, Object> plain(Record value) {
        return JSON.convertValue(value, new TypeReference<LinkedHashMap<String, Object>>() {});
    }
}
