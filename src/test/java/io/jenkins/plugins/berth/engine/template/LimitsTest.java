package io.jenkins.plugins.berth.engine.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderLimits;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
    private static final String ENDLESS = "{{ range 9000000000000000000 }}{{ end }}";

    private static String deep(String bottom) {
        return "{{ define \"r\" }}{{ if . }}{{ include \"r\" (sub . 1) }}{{ else }}" + bottom
                + "{{ end }}{{ end }}{{ include \"r\" 500 }}";
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{ repeat 9000000000 \"a\" }}",
                "{{ indent 9000 (repeat 90 \"\\n\") }}",
                "{{ replace \"a\" (repeat 900 \"b\") (repeat 900 \"a\") }}",
                "{{ regexReplaceAll \"\" (repeat 900 \"a\") (repeat 900 \"b\") }}",
                "{{ join (repeat 900 \"a\") (until 900) }}",
                "{{ printf \"%900000d\" 1 }}",
                "{{ randAlpha 9000000000 }}",
                "{{ randBytes 9000000000 }}",
                "{{ $s := \"a\" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}",
                "{{ range 900000 }}a{{ end }}"
            })
    void tooMuchTextIsRefused(String template) {
        Renderer renderer = Samples.renderer(template)
                .limits(new RenderLimits(10_000, 10, Duration.ofHours(1)))
                .build();
        assertThatThrownBy(() -> renderer.render("t", null))
                .hasMessageStartingWith("t:1:")
                .hasMessageEndingWith("output is larger than the limit of 10000 characters");
    }

    @Test
    void theOutputLimitCoversAllRendersTogether() {
        Renderer renderer = Samples.renderer("123456")
                .limits(new RenderLimits(10, 10, Duration.ofHours(1)))
                .build();
        assertThat(renderer.render("t", null)).hasSize(6);
        assertThatThrownBy(() -> renderer.render("t", null)).hasMessageContaining("limit of 10 characters");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{ until 9000000000 }}",
                "{{ seq -9000000000000000000 9000000000000000000 }}",
                "{{ $l := list 1 }}{{ range 99 }}{{ $l = concat $l $l }}{{ end }}"
            })
    void aHugeListIsRefused(String template) {
        assertThatThrownBy(() -> Samples.render(template)).hasMessageContaining("limit of 2000000 elements");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"$a", "toYaml $a", "toJson $a", "toToml $a", "deepCopy $a", "merge $a $b", "deepEqual $a $b"})
    void aMapThatContainsItselfIsRefused(String use) {
        String circles = "{{ $a := dict }}{{ $b := dict }}{{ $_ := set $a \"k\" $a }}{{ $_ := set $b \"k\" $b }}";
        assertThatThrownBy(() -> Samples.render(circles + "{{ " + use + " }}"))
                .hasMessageContaining("limit of 400 levels");
    }

    @Test
    void aValueThatDoublesBySharingIsRefused() {
        assertThatThrownBy(() ->
                        Samples.render("{{ $l := 1 }}{{ range 60 }}{{ $l = list $l $l }}{{ end }}{{ toYaml $l }}"))
                .hasMessageContaining("more parts than the limit");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{{ template \"t\" }}", "{{ include \"t\" . }}", "{{ tpl `{{ tpl . . }}` `{{ tpl . . }}` }}"})
    void endlessRecursionIsRefusedInFewLinesOnASmallStack(String call) {
        String nested = "{{ if 1 }}".repeat(150) + call + "{{ end }}".repeat(150);
        FutureTask<String> render = new FutureTask<>(() -> Samples.render(nested));
        new Thread(null, render, "small stack", 512 << 10).start();
        assertThatThrownBy(render::get)
                .cause()
                .hasMessageContaining("deeper than the limit of 2000")
                .satisfies(failure -> assertThat(failure.getMessage()).hasLineCount(11));
    }

    @Test
    void deepNestingIsRefusedButLongChainsAreNot() {
        assertThatThrownBy(() -> Samples.render("{{ " + "(".repeat(100_000))).hasMessageContaining("limit of 200");
        assertThatThrownBy(() -> Samples.render("{{ block \"b\" . }}".repeat(100_000)))
                .hasMessageContaining("limit of 200");
        assertThat(Samples.render("{{ if 0 }}" + "{{ else if 0 }}".repeat(20_000) + "{{ else }}a{{ end }}"))
                .isEqualTo("a");
        assertThat(Samples.render("{{ 0" + " | add1".repeat(20_000) + " }}")).isEqualTo("20000");
    }

    @Test
    void aHugeRegularExpressionIsAnErrorLikeAnyOther() {
        assertThatThrownBy(() -> Samples.render("{{ regexMatch (repeat 300 \"(\") \"a\" }}"))
                .hasMessageContaining("limit of 200");
        assertThatThrownBy(() -> Samples.render("{{ regexMatch (repeat 60 \"(?:a?){1000}\") \"a\" }}"))
                .hasMessageContaining("too large");
    }

    @Test
    void anEndlessLoopEndsAtTheTimeLimit() {
        Renderer renderer = Samples.renderer(ENDLESS)
                .limits(new RenderLimits(10, 10, Duration.ofMillis(1)))
                .build();
        assertThatThrownBy(() -> renderer.render("t", null))
                .hasMessage("t:1:4: rendering takes longer than the limit of 1ms");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void interruptionCancelsARender(boolean inDeepRecursion) throws InterruptedException {
        CountDownLatch looping = new CountDownLatch(1);
        String loop = "{{ signal }}" + ENDLESS;
        Renderer renderer = Samples.renderer(inDeepRecursion ? deep(loop) : loop)
                .function("signal", "", call -> {
                    looping.countDown();
                    return "";
                })
                .build();
        FutureTask<String> render = new FutureTask<>(() -> renderer.render("t", null));
        Thread thread = new Thread(render);
        thread.start();
        assertThat(looping.await(1, TimeUnit.MINUTES)).isTrue();
        thread.interrupt();
        assertThatThrownBy(render::get).hasCauseInstanceOf(CancelledException.class);
    }
}
