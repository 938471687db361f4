package io.jenkins.plugins.berth.engine.release.internal.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Base64;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The words that a chart and its ordinary values supply. Where no render with stand-ins tells what depends on a secret,
 * every other word is taken to.
 */
final class PublicWords {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
    private static final String DELIMITERS = " \t\r\"'=:,/@{}[]";

    private final Set<String> words = new HashSet<>(List.of("true", "false", "null", "Helm"));
    private final Set<String> secret = new HashSet<>();

    /** A chart can hold the very file that the secrets came from, so their words never count. */
    PublicWords(SecretValues secrets) {
        secrets.texts().forEach(text -> addWords(text, secret));
    }

    /** Takes in what a revision's record has of its chart, which is nothing of the subcharts. */
    PublicWords addRecord(Map<String, Object> record, SecretValues secrets) {
        Tree chart = Tree.of(record, "chart");
        for (String files : List.of("templates", "files")) {
            for (Tree file : chart.at(files).items()) {
                add(file.at("name").string());
                add(new String(Base64.getMimeDecoder().decode(file.at("data").string()), UTF_8));
            }
        }
        Stream.of("name", "namespace", "version").forEach(key -> add(record.get(key)));
        return add(chart.at("metadata").value())
                .add(secrets.hiddenIn(chart.at("values").map()))
                .add(secrets.hiddenIn(Tree.of(record, "config").map()));
    }

    PublicWords addChart(Chart chart) {
        Stream.concat(chart.templates().stream(), chart.files().stream())
                .forEach(file -> add(file.name()).add(new String(file.data(), UTF_8)));
        chart.subcharts().forEach(subchart -> addChart(subchart).add(subchart.values()));
        return add(chart.metadata().toMap());
    }

    /** Takes in a text, or the keys and scalars of plain data. */
    PublicWords add(@Nullable Object data) {
        if (data instanceof Map<?, ?> map) {
            map.forEach((key, value) -> add(key).add(value));
        } else if (data instanceof Collection<?> items) {
            items.forEach(this::add);
        } else if (data != null) {
            addWords(Places.textOf(data), words);
        }
        return this;
    }

    /** From the first word that is not public to the last, with the punctuation that clings to them. */
    Optional<Span> strangeIn(String line) {
        List<MatchResult> strange = WORD.matcher(line)
                .results()
                .filter(word -> !words.contains(word.group()) || secret.contains(word.group()))
                .toList();
        return strange.stream().findFirst().map(first -> new Span(
                        first.start(), strange.get(strange.size() - 1).end())
                .widened(line, c -> DELIMITERS.indexOf(c) < 0)
                .withPadding(line));
    }

    private static void addWords(String text, Set<String> into) {
        WORD.matcher(text).results().forEach(word -> into.add(word.group()));
    }
}
