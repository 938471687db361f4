package io.jenkins.plugins.berth.engine.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.values.ValueOrigins;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NullWarningsTest {
    private final ChartFiles db = ChartFiles.named("db")
            .values("probe: {httpGet: {port: 80}, declared: null}\nglobal: {tls: {mode: strict}}")
            .showing(".Values.probe");
    private final ChartFiles shop = ChartFiles.named("shop").values("size: 1\ndeclared:\nlimits: {cpu: 1}");
    private final List<String> warnings = new ArrayList<>();

    @Test
    void aParentsNullLeavesTheSubchartsDefault() {
        shop.values("db:\n  probe:\n    httpGet: null\n    tcpSocket: {port: 80}");

        assertThat(render("{}")).contains("httpGet");
        assertThat(warnings)
                .containsExactly("Warning: shop/values.yaml:3: null does not remove db.probe.httpGet, as in Helm:"
                        + " it keeps its default; set it to null in the release's values instead");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{db: {probe: {httpGet: null}}}", "{db: {probe: {httpGet: {port: 81}}}}"})
    void aParentsNullThatTheUserOverridesIsNoTrap(String values) {
        shop.values("db: {probe: {httpGet: null}}");

        assertThat(render(values)).doesNotContain("80");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aSubchartsNullForItsOwnSubchartIsFoundToo() {
        db.values("disk: {limits: {size: null}}")
                .subchart(ChartFiles.named("disk").values("limits: {size: 5}").showing(".Values.limits"));

        assertThat(render("{}")).contains("\"size\":5");
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("shop/charts/db/values.yaml:1: null does not remove db.disk.limits.size");
    }

    @Test
    void aNullWithNoDefaultBeneathItStaysAsAKey() {
        shop.showing(".Values.limits");

        assertThat(render("limits:\n  memory: null")).contains("\"memory\":null");
        assertThat(warnings)
                .containsExactly("Warning: prod.yaml:2: null does not remove limits.memory, as in Helm: the key"
                        + " stays, with the value null");
    }

    @Test
    void aNullForAGlobalLeavesTheDefaultOfASubchart() {
        shop.values("global: {tls: {mode: lax}}");
        db.showing(".Values.global");

        assertThat(render("global: {tls: {mode: null}}")).contains("strict");
        assertThat(warnings).singleElement().asString().contains("db.global.tls.mode", "keeps its default");
    }

    @Test
    void nullsThatRemoveAndNullsThatDeclareAreSilent() {
        render("{size: null, limits: {cpu: null}, db: {probe: {httpGet: null}}, list: [null, {a: null}]}");

        assertThat(warnings).isEmpty();
    }

    private String render(String values) {
        RenderRequest request = RenderRequest.of("r", shop.subchart(db).load())
                .values(Yaml.readValues(values, "prod.yaml"))
                .origins(ValueOrigins.ofFile("prod.yaml", values))
                .build();
        return ChartRenderer.render(request, Events.toLines(warnings::add)).manifestText();
    }
}
