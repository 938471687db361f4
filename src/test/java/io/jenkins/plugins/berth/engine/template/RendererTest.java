package io.jenkins.plugins.berth.engine.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.function.Builtins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RendererTest {
    private static Renderer.Builder over(Template... templates) {
        return Renderer.builder(TemplateSet.of(List.of(templates)));
    }

    @Test
    void anErrorNamesItsTemplateLineColumnAndCallers() {
        Renderer renderer = over(
                        Template.parse("_helpers.tpl", "{{ define \"tag\" }}\r\n  \u00e9 {{ .image.tag }}{{ end }}"),
                        Template.parse("pod.yaml", "a\nb\nimage: {{ template \"tag\" . }}"))
                .build();
        assertThatThrownBy(() -> renderer.render("pod.yaml", Map.of()))
                .hasMessage("_helpers.tpl:2:8: at <.image.tag>: nil pointer evaluating interface {}.tag\n"
                        + "  called from pod.yaml:3:11");
    }

    @Test
    void anUnclosedBlockIsReportedWhereItOpens() {
        assertThatThrownBy(() -> Template.parse("t", "a\n{{ range . }}\n{{ if . }}{{ end }}\n"))
                .hasMessage("t:2:4: unexpected EOF: this {{range}} has no {{end}}");
    }

    @Test
    void anAddedFunctionsFailureKeepsItsOwnWords() {
        Renderer renderer = over(Template.parse("t", "\n{{ fail \"set a password\" }}"))
                .function("fail", "string", call -> {
                    throw new BerthException(call.string(0));
                })
                .build();
        assertThatThrownBy(() -> renderer.render("t", null)).hasMessage("t:2:4: set a password");
    }

    @Test
    void theLaterDefinitionWinsUnlessItIsBlank() {
        Renderer renderer = over(
                        Template.parse("a", "{{ define \"x\" }}1{{ end }}{{ define \"y\" }}1{{ end }}"),
                        Template.parse("b", "{{ define \"x\" }}2{{ end }}{{ define \"y\" }} {{ end }}"))
                .build();
        assertThat(renderer.render("x", null) + renderer.render("y", null)).isEqualTo("21");
    }

    @Test
    void oneParsedSetServesManyThreads() {
        TemplateSet set = TemplateSet.of(
                List.of(Template.parse("t", "{{ $n := 0 }}{{ range . }}{{ $n = add1 $n }}{{ end }}{{ $n }}")));
        assertThat(IntStream.range(0, 500)
                        .parallel()
                        .mapToObj(n -> Renderer.builder(set).build().render("t", n)))
                .containsExactlyElementsOf(
                        IntStream.range(0, 500).mapToObj(Integer::toString).toList());
    }

    @Test
    void theClockGivesTheTimeAndTheLocalZone() {
        Clock clock = Clock.fixed(Instant.parse("2030-07-01T10:00:00Z"), ZoneId.of("Europe/Berlin"));
        assertThat(Samples.renderer(
                                "{{ now }}|{{ date \"15:04\" 1.5 }}|{{ toDate \"2006-01-02\" \"2030-07-01\" | ago }}")
                        .clock(clock)
                        .build()
                        .render("t", null))
                .isEqualTo("2030-07-01 12:00:00 +0200 CEST|12:00|12h0m0s");
    }

    @Test
    void randomStringsUseTheirWholeAlphabetAndNothingElse() {
        assertThat(Samples.render("{{ randNumeric 2000 | splitList \"\" | uniq | sortAlpha | join \"\" }}"))
                .isEqualTo("0123456789");
        assertThat(Samples.render("{{ randAlphaNum 200 }} {{ randAlpha 200 }} {{ uuidv4 }} {{ randAscii 200 }}"))
                .matches("\\p{Alnum}{200} \\p{Alpha}{200} [-0-9a-f]{14}4...-[89ab][-0-9a-f]{16} [ -~]{200}");
    }

    @Test
    void aFloatIsReportedOnlyIfItsExponentReachesTheOutput() {
        for (String loud : List.of(
                ".big", "quote .big", "printf \"a%v\" .big", "list .big | join \",\"", "toString .big | b64enc")) {
            assertThat(exponents("\n{{ " + loud + " }}"))
                    .as(loud)
                    .singleElement()
                    .asString()
                    .startsWith("1e+06 t:2:");
        }
        for (String quiet : List.of(".f", "int .big", "toYaml .big", "printf \"%.0f\" .big", "toString .big | len")) {
            assertThat(exponents("{{ " + quiet + " }}")).as(quiet).isEmpty();
        }
    }

    private static List<String> exponents(String template) {
        List<String> heard = new ArrayList<>();
        Samples.renderer(template)
                .onExponent((number, text, location) -> heard.add(text + " " + location))
                .build()
                .render("t", Map.of("big", 1e6, "f", 999_999.0));
        return heard;
    }

    @Test
    void aHostObjectHasFieldsMethodsAndAType() {
        HostObject greeter = new HostObject() {
            @Override
            public String typeName() {
                return "*test.Greeter";
            }

            @Override
            public Map<String, Object> fields() {
                return Map.of("Word", "hi");
            }

            @Override
            public String parameters(String method) {
                return method.equals("Greet") ? "string" : null;
            }

            @Override
            public Object invoke(String method, Call call) {
                return "hi " + call.string(0);
            }
        };
        assertThat(Samples.renderer("{{ .Word }}|{{ \"you\" | .Greet }}|{{ . }}|{{ kindOf . }}|{{ toJson . }}")
                        .build()
                        .render("t", greeter))
                .isEqualTo("hi|hi you|&{hi}|ptr|{\"Word\":\"hi\"}");
        assertThatThrownBy(() -> Samples.renderer("{{ .Nope }}").build().render("t", greeter))
                .hasMessageEndingWith("can't evaluate field Nope in type *test.Greeter");
    }

    @Test
    void anyBytesSurviveAsAString() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 2_000; i++) {
            byte[] bytes = new byte[random.nextInt(12)];
            random.nextBytes(bytes);
            assertThat(GoValues.bytes(GoValues.string(bytes))).isEqualTo(bytes);
        }
    }

    @Test
    void damagedTemplatesFailOnlyWithATemplateException() {
        Random random = new Random(1);
        TemplateGenerator generator = new TemplateGenerator(1);
        for (int i = 0; i < 1_500; i++) {
            StringBuilder text = new StringBuilder(generator.program());
            int at = random.nextInt(text.length());
            String noise = "{}()|.$\"'`\\-=:, 9e\n";
            text.replace(at, at + random.nextInt(3), String.valueOf(noise.charAt(random.nextInt(noise.length()))));
            assertThat(CaseTablesTest.outcome(text.toString())).matches("(?s)[=!] .+");
        }
    }

    @Test
    void theManualListsEveryFunction() throws IOException {
        String manual = Files.readString(Path.of("docs/templates.md"));
        assertThat(Builtins.names())
                .filteredOn(name -> !name.startsWith("must"))
                .allMatch(name -> manual.contains('`' + name + '`'));
    }
}
