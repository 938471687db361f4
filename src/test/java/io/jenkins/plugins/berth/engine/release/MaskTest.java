package io.jenkins.plugins.berth.engine.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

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

    private static String text(Random random, int length) {
        String alphabet = "abcXYZ019+/?~é€";
        return random.ints(length, 0, alphabet.length())
                .mapToObj(at -> alphabet.substring(at, at + 1))
                .collect(Collectors.joining());
    }
}
