package io.jenkins.plugins.berth.engine.cluster.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ListPageTest {
    private static final String AWKWARD = "{}[]\"\\,:aé";

    private final Random random = new Random(7);

    @Test
    void itemsAreFoundWhateverTheyHoldAndWhereverThePiecesEnd() throws IOException {
        for (int round = 0; round < 300; round++) {
            List<Object> items = Stream.<Object>generate(() -> Map.of(text(), List.of(Map.of("a", text()), List.of())))
                    .limit(random.nextInt(4))
                    .toList();
            Map<String, Object> metadata = Map.of("continue", text(), "nested", Map.of("list", List.of(Map.of())));
            byte[] json = Json.write(Map.of("a", metadata, "items", items, "metadata", metadata))
                    .getBytes(UTF_8);
            List<Object> found = new ArrayList<>();

            Tree read = ListPage.read(inPieces(json), found::add);

            assertThat(found).isEqualTo(items);
            assertThat(read.map()).isEqualTo(metadata);
        }
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(6), 0, AWKWARD.length()).forEach(at -> text.append(AWKWARD.charAt(at)));
        return text.toString();
    }

    private InputStream inPieces(byte[] json) {
        return new ByteArrayInputStream(json) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, 1 + random.nextInt(9));
            }
        };
    }
}
