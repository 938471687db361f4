package io.jenkins.plugins.berth.engine.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TreeTest {
    private final Map<String, Object> data = Yaml.readMap("spec: {replicas: 3, name: a, items: [{on: 1.10}, 7]}", "m");

    @Test
    void whatIsAbsentOrOfAnotherTypeReadsAsEmpty() {
        assertThat(Tree.of(data, "spec", "replicas").number(1)).isEqualTo(3);
        assertThat(Tree.of(data, "spec", "name", "deeper").exists()).isFalse();
        assertThat(Tree.of(data, "spec", "name").number(1)).isEqualTo(1);
        assertThat(Tree.of(data, "spec", "replicas").string()).isEmpty();
        assertThat(Tree.of(data, "spec").list()).isEmpty();
    }

    @Test
    void scalarsBecomeTextAsInChartYaml() {
        List<Tree> items = Tree.of(data, "spec", "items").items();

        assertThat(items.get(0).stringMap()).isEqualTo(Map.of("true", "1.1"));
        assertThat(items.get(1).text()).isEqualTo("7");
    }

    @Test
    void aCopySharesNothing() {
        Map<String, Object> copy = Tree.copy(data);
        assertThat(copy).isEqualTo(data);

        Tree.of(copy, "spec", "items").items().get(0).map().clear();

        assertThat(Tree.of(data, "spec", "items").items().get(0).map()).hasSize(1);
    }
}
