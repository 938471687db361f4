package io.jenkins.plugins.berth.engine.release.internal.store;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.internal.Timestamps;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Reads a history line from a release Secret. It passes over the templates and stops before the manifest. */
public final class RecordSummary {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Set<String> INFO = Set.of("status", "last_deployed", "description");
    private static final Set<String> METADATA = Set.of("name", "version", "appVersion");

    private final RevisionHead head;
    private final JsonParser parser;
    private final Map<String, Object> json = new HashMap<>();
    private RevisionDetails details = RevisionDetails.NONE;

    private RecordSummary(RevisionHead head, JsonParser parser) {
        this.head = head;
        this.parser = parser;
    }

    public static Revision read(RevisionHead head, Map<String, Object> secret) {
        try (InputStream in = RecordCodec.open(head, secret);
                JsonParser parser = JSON.createParser(in)) {
            return new RecordSummary(head, parser).read();
        } catch (JacksonException e) {
            // Jackson's message quotes the record, which may hold secrets.
            throw RecordCodec.unreadable(head, new IOException("it is not JSON"));
        } catch (IOException | IllegalArgumentException e) {
            throw RecordCodec.unreadable(head, e);
        }
    }

    static Revision of(ReleaseId release, int number, Map<String, Object> json, RevisionDetails details) {
        Tree info = Tree.of(json, "info");
        Tree chart = Tree.of(json, "chart", "metadata");
        return new Revision(
                release,
                number,
                RevisionStatus.of(info.at("status").string()),
                Timestamps.read(info.at("last_deployed")),
                chart.at("name").string(),
                chart.at("version").string(),
                chart.at("appVersion").string(),
                info.at("description").string(),
                details.provenance(),
                StoredContents.of(details));
    }

    private Revision read() throws IOException {
        parser.nextToken();
        while (json.size() < 2 && nextField()) {
            switch (parser.currentName()) {
                case "info" -> json.put("info", strings(INFO));
                case "chart" -> json.put("chart", chart());
                default -> parser.skipChildren();
            }
        }
        return of(head.release(), head.number(), json, details);
    }

    private Map<String, Object> chart() throws IOException {
        Map<String, Object> chart = new HashMap<>();
        boolean object = parser.isExpectedStartObjectToken();
        while (object && nextField()) {
            if (parser.currentName().equals("metadata")) {
                chart.put("metadata", strings(METADATA));
            } else if (parser.currentName().equals("files") && parser.isExpectedStartArrayToken()) {
                findDetails();
            } else {
                parser.skipChildren();
            }
        }
        return chart;
    }

    private void findDetails() throws IOException {
        while (parser.nextToken() == JsonToken.START_OBJECT) {
            String name = "";
            while (nextField()) {
                if (parser.currentName().equals("name")) {
                    name = parser.getText();
                } else if (parser.currentName().equals("data") && name.equals(RevisionDetails.FILE)) {
                    details = RecordCodec.details(head, parser.getText());
                }
                parser.skipChildren();
            }
        }
    }

    private Map<String, Object> strings(Set<String> wanted) throws IOException {
        Map<String, Object> found = new HashMap<>();
        boolean object = parser.isExpectedStartObjectToken();
        while (object && nextField()) {
            if (parser.hasToken(JsonToken.VALUE_STRING) && wanted.contains(parser.currentName())) {
                found.put(parser.currentName(), parser.getText());
            }
            parser.skipChildren();
        }
        return found;
    }

    /** Moves to the value of the object's next field, if it has one. */
    private boolean nextField() throws IOException {
        return parser.nextFieldName() != null && parser.nextToken() != null;
    }
}
