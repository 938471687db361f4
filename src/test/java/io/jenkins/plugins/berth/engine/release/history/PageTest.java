package io.jenkins.plugins.berth.engine.release.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PageTest {
    @Test
    void aPageOfSeveralListsIsThatOfAllTheirItemsInOrder() {
        Random random = new Random(17);
        for (int round = 0; round < 200; round++) {
            List<List<Integer>> runs = IntStream.range(0, random.nextInt(6))
                    .mapToObj(run -> random.ints(random.nextInt(9), 0, 30)
                            .sorted()
                            .boxed()
                            .toList())
                    .toList();
            List<Integer> all = runs.stream().flatMap(List::stream).sorted().toList();
            String number = Integer.toString(random.nextInt(8));

            assertThat(Page.ofRuns(runs, Comparator.<Integer>naturalOrder(), number, 4))
                    .isEqualTo(Page.of(all, number, 4));
        }
    }
}
