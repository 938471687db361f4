package io.jenkins.plugins.berth.engine.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskTest {
    @Test
    void noSixCharactersOfASecretCanBeDecodedFromAnyBase64TextAroundIt() {
        Random random = new Random(7);
        for (int round = 0; round < 500; round++) {
            String secret = text(random, 8 + random.nextInt(20));
            String before = text(random, random.nextInt(7));
            String encoded = Records.base64(before + secret + text(random, random.nextInt(7)));
            String masked = new Mask().add(List.of(secret)).apply(encoded);

            int secretsShare = secret.getBytes(UTF_8).length * 8 / 6;
            assertThat(masked).contains(Mask.HIDDEN);
            assertThat(masked.replace(Mask.HIDDEN, "").length())
                    .isLessThanOrEqualTo(encoded.length() - secretsShare + 1);
        }
    }

    @Test
    void quotedEscapedAndIndentedSpellingsAreHidden() {
        Mask mask = new Mask().add(List.of("it's <a> \"b\"", "-----KEY\nline two\n"));
        assertThat(mask.apply("'it''s <a> \"b\"'")).isEqualTo("'****'");
        assertThat(mask.apply("it's \\u003ca\\u003e \\\"b\\\"")).isEqualTo("****");
        assertThat(mask.apply("?p=it%27s+%3Ca%3E+%22b%22")).isEqualTo("?p=****");
        assertThat(mask.apply("key: |\n  -----KEY\n  line two\n")).isEqualTo("key: |\n  ****\n  ****\n");
    }

    @Test
    void overlappingSecretsLeaveNoPartOfEither() {
        assertThat(new Mask().add(List.of("abcdef", "defghi", "", " ")).apply("x abcdefghi y"))
                .isEqualTo("x **** y");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Summer&amp;Sun 2024",
                "Summer&amp;amp;Sun%202024",
                "Summer\\\\u0026Sun 2024",
                "SUMMER&SUN 2024",
                "Summer\\&Sun\\ 2024",
                "Summer&Sun\\n      2024",
                "Summer%2526Sun+2024"
            })
    void aLogThatEscapesASecretInItsOwnWayLosesIt(String spelling) {
        assertThat(SecretTexts.of(List.of("Summer&Sun 2024")).mask("got <" + spelling + ">"))
                .isEqualTo("got <****>");
    }

    @Test
    void aFoldedSecretKeepsOnlyItsShape() {
        assertThat(SecretTexts.of(List.of("one two three")).mask("p: one two\n  three"))
                .isEqualTo("p: ****\n  ****");
    }

    @Test
    void aShortSecretIsHiddenOnlyAsAWord() {
        assertThat(SecretTexts.of(List.of("ab")).mask("a table, p=ab")).isEqualTo("a table, p=****");
    }

    private static String text(Random random, int length) {
        String alphabet = "abcXYZ019+/?~é€";
        return random.ints(length, 0, alphabet.length())
                .mapToObj(at -> alphabet.substring(at, at + 1))
                .collect(Collectors.joining());
    }
}
