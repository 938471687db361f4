package io.jenkins.plugins.berth.engine.cluster.internal.http;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.function.Consumer;

/** Reads a page of a list one item at a time, since a page of Secrets may be larger than the heap. */
final class ListPage {
    /** The items lie in an array in the outermost object. */
    private static final int ITEM_DEPTH = 2;

    private final Consumer<Map<String, Object>> consumer;
    private final ByteArrayOutputStream envelope = new ByteArrayOutputStream();
    private final ByteArrayOutputStream item = new ByteArrayOutputStream();
    private int depth;
    private boolean inArray;
    private boolean inString;
    private boolean escaped;

    private ListPage(Consumer<Map<String, Object>> consumer) {
        this.consumer = consumer;
    }

    /** Returns the list's metadata. */
    static Tree read(InputStream json, Consumer<Map<String, Object>> consumer) throws IOException {
        ListPage page = new ListPage(consumer);
        byte[] buffer = new byte[16 * 1024];
        for (int count = json.read(buffer); count >= 0; count = json.read(buffer)) {
            page.scan(buffer, count);
        }
        return Tree.of(JsonAnswers.read(page.envelope.toByteArray()), "metadata");
    }

    private void scan(byte[] buffer, int count) {
        int start = 0;
        for (int i = 0; i < count; i++) {
            byte next = buffer[i];
            if (inString) {
                inString = escaped || next != '"';
                escaped = !escaped && next == '\\';
            } else if (next == '"') {
                inString = true;
            } else if (next == '{' || next == '[') {
                inArray = depth == 1 ? next == '[' : inArray;
                if (depth++ == ITEM_DEPTH && inArray) {
                    envelope.write(buffer, start, i - start);
                    start = i;
                }
            } else if ((next == '}' || next == ']') && --depth == ITEM_DEPTH && inArray) {
                item.write(buffer, start, i + 1 - start);
                start = i + 1;
                passOnItem();
            }
        }
        (inArray && depth > ITEM_DEPTH ? item : envelope).write(buffer, start, count - start);
    }

    private void passOnItem() {
        consumer.accept(JsonAnswers.read(item.toByteArray()));
        item.reset();
        // Stands in for the item, so that the envelope stays JSON.
        envelope.write('0');
    }
}
