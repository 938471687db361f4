package io.jenkins.plugins.berth.engine.semver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SemverTest {
    @Test
    void versionsSortByNumbersThenPrereleases() {
        List<String> ordered = List.of(
                "0.9", "1.0.0-2", "1.0.0-10", "1.0.0-alpha", "1.0.0-alpha.1", "1.0.0-beta", "v1", "1.2.0", "1.10.0");
        List<String> shuffled = new ArrayList<>(ordered);
        Collections.shuffle(shuffled, new Random(1));
        assertThat(shuffled.stream().map(Version::parse).sorted().map(Version::original))
                .containsExactlyElementsOf(ordered);
    }

    @Test
    void aLooseVersionPrintsInFullAndItsMetadataDoesNotOrder() {
        assertThat(Version.parse("v01.2-rc+b"))
                .hasToString("1.2.0-rc+b")
                .isEqualByComparingTo(Version.parse("1.2.0-rc"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "v",
                "latest",
                "1.",
                "1.2.3.4",
                " 1",
                "1.0.0-01",
                "1.0.0-",
                "1.0.0+a..b",
                "99999999999999999999"
            })
    void otherTextIsNoVersion(String text) {
        assertThat(Version.tryParse(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            >=1.19;        1.19.0;        1.28.3-gke.1
            >=1.19-0;      1.28.3-gke.1;  1.18.9
            >1.2;          1.3.0;         1.2.9
            <=1.2;         1.2.9;         1.3.0
            ~1.2.3;        1.2.9;         1.3.0
            ^1.2;          1.9.0;         2.0.0
            ^0.2.3;        0.2.9;         0.3.0
            1.x || 3.*;    3.4.0;         2.0.0
            1.2 - 1.4;     1.4.7;         1.5.0
            >= 1, != 1.5;  1.6.0;         1.5.2
            *;             9.9.9;         1.0.0-rc
            """)
    void aRangeAllowsOneVersionAndNotAnother(String range, String inside, String outside) {
        assertThat(Constraint.parse(range).allows(Version.parse(inside))).isTrue();
        assertThat(Constraint.parse(range).allows(Version.parse(outside))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ">=", "1 ||", ">=1<2", "1,", "1 -", "one", "1.2.3.4"})
    void aMalformedRangeIsRefused(String range) {
        assertThatThrownBy(() -> Constraint.parse(range))
                .isInstanceOf(BerthException.class)
                .hasMessageStartingWith("improper constraint");
    }
}
