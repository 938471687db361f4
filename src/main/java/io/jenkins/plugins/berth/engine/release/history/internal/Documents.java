package io.jenkins.plugins.berth.engine.release.history.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The history's records as JSON files, each marked with the version of its format. */
public final class Documents {
    static final int FORMAT = 1;

    private static final ObjectMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .annotationIntrospector(new RequiredUnlessMarked())
            .build();

    private Documents() {}

    /** A component that was added later is marked with {@code JsonProperty}, and may be missing. No other may. */
    private static final class RequiredUnlessMarked extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1L;

        @Override
        public Boolean hasRequiredMarker(AnnotatedMember member) {
            return !member.hasAnnotation(JsonProperty.class);
        }
    }

    /** The file is there, but is not what it should be. */
    public static final class DamagedException extends BerthException {
        private static final long serialVersionUID = 1L;

        DamagedException(Path file, String cause) {
            super(file.getFileName() + " is damaged: " + cause);
        }
    }

    /**
     * The documents of a file that is appended to.
     *
     * @param cutShort whether half a document follows them, as a crash leaves it
     */
    record Series<T>(List<T> documents, boolean cutShort) {}

    public static <T> Optional<T> read(Path file, Class<T> type) {
        try {
            return Optional.of(contentOf(JSON.readTree(Files.readAllBytes(file)), file, type));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    static <T> Series<T> readSeries(Path file, Class<T> type) {
        List<T> documents = new ArrayList<>();
        try {
            byte[] bytes = Files.readAllBytes(file);
            try (JsonParser parser = JSON.createParser(bytes)) {
                while (parser.nextToken() != null) {
                    documents.add(contentOf(JSON.readTree(parser), file, type));
                }
            } catch (JsonParseException e) {
                if (documents.isEmpty() || bytes[bytes.length - 1] == '\n') {
                    throw e;
                }
                return new Series<>(documents, true);
            }
        } catch (IOException e) {
            throw failure(file, e);
        }
        if (documents.isEmpty()) {
            throw new DamagedException(file, "it is empty");
        }
        return new Series<>(documents, false);
    }

    private static <T> T contentOf(JsonNode document, Path file, Class<T> type) throws JsonProcessingException {
        int format = document.path("format").asInt();
        if (format > FORMAT) {
            throw new BerthException(file.getFileName() + " has format " + format + ", and this version of Berth"
                    + " reads up to " + FORMAT + ": upgrade the plugin");
        }
        if (format < 1 || !document.path("content").isObject()) {
            throw new DamagedException(file, "it has no format or no content");
        }
        return JSON.treeToValue(document.get("content"), type);
    }

    private static BerthException failure(Path file, IOException cause) {
        return cause instanceof JsonProcessingException json
                ? new DamagedException(file, json.getOriginalMessage())
                : new BerthException("cannot read " + file.getFileName() + ": " + cause);
    }

    public static void write(Path file, Record content) throws IOException {
        replace(file, lineOf(content));
    }

    static void append(Path file, Record content) throws IOException {
        Files.write(file, lineOf(content), StandardOpenOption.APPEND);
    }

    private static byte[] lineOf(Record content) throws IOException {
        JsonNode document = JSON.createObjectNode().put("format", FORMAT).putPOJO("content", content);
        return (JSON.writeValueAsString(document) + "\n").getBytes(UTF_8);
    }

    /** Makes the file's folder but not the folder above: a job that was deleted must not come back. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path folder = Objects.requireNonNull(file.getParent());
        makeFolder(folder);
        Path draft = Files.write(folder.resolve(file.getFileName() + ".tmp"), content);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    static void makeFolder(Path folder) throws IOException {
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(folder)) {
                throw e;
            }
        }
    }

    public static Map<String, Object> plain(Record value) {
        return JSON.convertValue(value, new TypeReference<LinkedHashMap<String, Object>>() {});
    }
}
