package io.jenkins.plugins.berth.engine.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestsTest {
    private static final ReleaseId SHOP = new ReleaseId("prod", "shop");

    @Test
    void aNameHasUpTo53Characters() {
        assertThat(new ReleaseId("prod", "a.b-" + "c".repeat(49)).name()).hasSize(53);
        assertThatThrownBy(() -> new ReleaseId("prod", "c".repeat(54))).hasMessageContaining("longer than 53");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Shop", "-a", "a.", "a..b", "a_b", "a,owner=x", "a\n"})
    void anInvalidNameIsRefused(String name) {
        assertThatThrownBy(() -> new ReleaseId("prod", name)).hasMessageContaining("invalid release name");
        assertThatThrownBy(() -> new ReleaseId(name, "shop")).hasMessageContaining("invalid namespace");
    }

    @Test
    void aGeneratedNameIsTheChartsAndTheTime() {
        Clock clock = Clock.fixed(Instant.ofEpochSecond(1234), ZoneOffset.UTC);
        assertThat(Stream.of("charts/shop/", "shop-1.2.3.tgz", "oci://host/shop:1", ".")
                        .map(chart -> ReleaseId.generated("prod", chart, clock).name()))
                .containsExactly("shop-1234", "shop-1-1234", "shop-1234", "chart-1234");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a=b", "a=1,b", "a[x]", "a..b", "a."})
    void aSecretsPathMustNameOneValue(String path) {
        assertThatThrownBy(() -> DeployRequest.builder(SHOP).secretValue(path, "hunter2"))
                .isInstanceOf(BerthException.class)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void helmsOwnLabelsCannotBeSet() {
        assertThatThrownBy(() -> DeployRequest.builder(SHOP).labels(Map.of("status", "x")))
                .hasMessageContaining("reserved");
    }

    @Test
    void aRequestDoesNotChangeWithTheValuesThatItWasBuiltFrom() {
        Map<String, Object> values = Yaml.readValues("message: before", "values");
        DeployRequest request = DeployRequest.builder(SHOP).values(values).build();
        values.put("message", "after");
        assertThat(Releases.preview(Shop.CHART, request, Events.NONE).notes()).contains("before");
    }
}
