package io.jenkins.plugins.berth.engine.set.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.format.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Ties an approval to a set.
 *
 * @param inputs a digest of the members' charts and values, and of their revisions before the run. It is the same for
 *     a run that is carried on
 * @param plans a digest of the members' own tokens, which change once the run has begun
 */
public record SetToken(String inputs, String plans) {
    private static final Pattern FORM = Pattern.compile("set-([0-9a-f]{24})-([0-9a-f]{24})");

    static SetToken parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new BerthException("\"" + text + "\" is not the token of a set's plan");
        }
        return new SetToken(parts.group(1), parts.group(2));
    }

    static SetToken of(Members members) {
        List<Object> plans = members.all().stream()
                .<Object>map(member ->
                        member.plan == null ? List.of(member.changes(), member.mark.latest()) : member.plan.token())
                .toList();
        return new SetToken(inputsOf(members, member -> member.mark), digest(plans));
    }

    static String inputsOf(Members members, Function<Member, RunMark> marks) {
        Map<Chart, String> charts = new HashMap<>();
        List<Object> inputs = new ArrayList<>();
        for (Member member : members.all()) {
            inputs.add(List.of(member.toString(), member.summary().needs()));
            if (member.release.isInstalled()) {
                inputs.add(marks.apply(member).latest());
                inputs.add(charts.computeIfAbsent(member.source().chart(), SetToken::digest));
                inputs.add(digest(member.source().values().values()));
            }
        }
        return digest(inputs);
    }

    private static String digest(Chart chart) {
        List<Object> parts = new ArrayList<>(List.of(chart.toString(), chart.values()));
        Stream.concat(chart.templates().stream(), chart.files().stream())
                .forEach(file -> parts.add(List.of(file.name(), digest(file.data()))));
        chart.subcharts().forEach(subchart -> parts.add(digest(subchart)));
        return digest(parts);
    }

    private static String digest(Object data) {
        try {
            byte[] bytes = data instanceof byte[] raw ? raw : Json.write(data).getBytes(UTF_8);
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, 12);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String toString() {
        return "set-" + inputs + "-" + plans;
    }
}
