package io.jenkins.plugins.berth.engine.release.internal.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.chart.ClusterLookup;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Values to render in place of secrets. Each has the secret's type, and differs from it in every character. */
final class StandIns {
    private StandIns() {}

    static Object of(Object secret) {
        if (secret instanceof Double number) {
            return number == Math.rint(number) && Math.abs(number) < 1e15
                    ? (double) otherDigits(number.longValue())
                    : number / 3;
        }
        return secret instanceof Number number
                ? (Object) otherDigits(number.longValue())
                : otherText(secret.toString());
    }

    /** A chart may prefer the password that a Secret in the cluster holds, which then needs a stand-in as well. */
    static ClusterLookup over(ClusterLookup lookup) {
        return (apiVersion, kind, namespace, name) -> {
            Map<String, Object> found = Tree.copy(lookup.find(apiVersion, kind, namespace, name));
            if (kind.equals("Secret")) {
                Stream.concat(Stream.of(Tree.of(found)), Tree.of(found, "items").items().stream())
                        .map(secret -> secret.at("data").map())
                        .filter(data -> !data.isEmpty())
                        .forEach(data -> data.replaceAll((key, value) -> otherData(String.valueOf(value))));
            }
            return found;
        };
    }

    private static String otherData(String base64) {
        String data = new String(Base64.getMimeDecoder().decode(base64), UTF_8);
        return data.isEmpty()
                ? ""
                : Base64.getEncoder().encodeToString(otherText(data).getBytes(UTF_8));
    }

    /** Letters, which every format takes unescaped, and one more than the secret has. Lines stay lines. */
    private static String otherText(String secret) {
        StringBuilder text = new StringBuilder();
        int hash = secret.hashCode();
        for (int at = 0; at <= secret.length(); at++) {
            if (at > 0 && secret.charAt(at - 1) == '\n') {
                text.append('\n');
                continue;
            }
            char letter = (char) ('g' + Math.floorMod(hash + at * 7, 17));
            // Counted from either end, for the functions that take a part.
            String taken = secret.substring(Math.max(at - 1, 0), Math.min(at + 1, secret.length()))
                    .toLowerCase(Locale.ROOT);
            while (taken.indexOf(letter) >= 0) {
                letter++;
            }
            text.append(letter);
        }
        return text.toString();
    }

    private static long otherDigits(long number) {
        long other = 0;
        for (char digit : Long.toString(number).replace("-", "").toCharArray()) {
            other = other * 10 + (digit - '0') % 8 + 1;
        }
        return other;
    }
}
