package io.jenkins.plugins.berth.jenkins.argument;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;

/** Seeded texts for any argument, full of what YAML, JSON, HTML and Groovy treat specially. */
final class Samples {

    static final List<String> AWKWARD = List.of(
            "nginx.conf",
            "example.com/team",
            "in",
            "def",
            "class",
            "null",
            "true",
            "1.30",
            "01234",
            "a b",
            "it's",
            "\"quoted\"",
            "'single'",
            "[a]",
            "{a: 1}",
            "{}",
            "$class",
            "pa$$word",
            "${TAG}",
            "back\\slash",
            "\\u0041",
            "<b>&amp;</textarea>",
            "naïve ☃",
            "'''",
            "a-b",
            "x");

    private static final List<String> PLAUSIBLE = List.of(
            "7",
            "30s",
            "deployed",
            "a",
            "19.2.1",
            "v1/ConfigMap/a",
            "a=b",
            "db-0=31717",
            "db-0:a=b",
            "1.2.3",
            "a=b:1",
            "namespace=a");

    private final Random random;

    Samples(long seed) {
        random = new Random(seed);
    }

    static List<DeclaredStepDescriptor> steps() {
        List<DeclaredStepDescriptor> steps = new ArrayList<>();
        for (StepDescriptor step : StepDescriptor.all()) {
            if (step.clazz.getName().startsWith("io.jenkins.plugins.berth.")) {
                steps.add((DeclaredStepDescriptor) step);
            }
        }
        assertThat(steps).hasSizeGreaterThanOrEqualTo(11);
        return steps;
    }

    /** A form in which every field breaks none of its rules, and the optional ones are sometimes cleared. */
    JSONObject form(DeclaredStepDescriptor step) {
        JSONObject form = new JSONObject();
        for (Argument<?> argument : step.form().arguments()) {
            boolean cleared = !argument.is(Argument.Trait.REQUIRED) && random.nextInt(4) == 0;
            form.put(argument.name(), cleared ? "" : valid(argument));
        }
        return form;
    }

    String valid(Argument<?> argument) {
        Stream<String> offered = argument.menu().stream()
                .flatMap(menu -> menu.entries(null, "").stream())
                .map(option -> option.value);
        return Stream.of(Stream.of(awkward(argument.type())), offered, PLAUSIBLE.stream())
                .flatMap(texts -> texts)
                .filter(text -> !text.isEmpty() && isValid(argument, text))
                .findFirst()
                .orElseThrow(() -> new AssertionError("add a valid " + argument.name() + " to Samples.PLAUSIBLE"));
    }

    private static boolean isValid(Argument<?> argument, String text) {
        try {
            Saved.ofText(argument, text).check(UnaryOperator.identity());
            return true;
        } catch (BerthException e) {
            return false;
        }
    }

    private String awkward(ArgumentType<?> type) {
        if (type instanceof ValuesType) {
            return "# a comment\n" + Yaml.write(Collections.singletonMap(word(), value(3)));
        }
        if (type instanceof PairsType) {
            return word() + "=" + word() + "\n\n" + word() + " = " + word();
        }
        if (type instanceof FlagType) {
            return String.valueOf(random.nextBoolean());
        }
        return type.control() == ArgumentType.Control.TEXTAREA ? word() + "\n" + word() : word();
    }

    private Object value(int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 8)) {
            case 0 -> word();
            case 1 -> word() + (random.nextBoolean() ? "\n" : "\r\n") + word();
            case 2 -> List.of(-1L, 0L, 12_345_678_901L, 0.5, 1e21).get(random.nextInt(5));
            case 3 -> random.nextBoolean() ? null : false;
            case 4 ->
                Stream.generate(() -> value(depth - 1)).limit(random.nextInt(3)).toList();
            default -> {
                Map<String, Object> map = new TreeMap<>();
                for (int left = random.nextInt(4); left > 0; left--) {
                    map.put(word(), value(depth - 1));
                }
                yield map;
            }
        };
    }

    private String word() {
        return AWKWARD.get(random.nextInt(AWKWARD.size()));
    }
}
