package io.jenkins.plugins.berth.engine.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoDurationTest {
    @ParameterizedTest
    @CsvSource({"0, PT0S", "300ms, PT0.3S", "1.5h, PT1H30M", "2h45m, PT2H45M", "-.5s, PT-0.5S", "+1µs, PT0.000001S"})
    void readsWhatGoReads(String text, Duration expected) {
        assertThat(GoDuration.tryParse(text)).contains(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", "30", "1d", "1h 5m", "s", "1s2", "2562048h"})
    void refusesWhatGoRefuses(String text) {
        assertThat(GoDuration.tryParse(text)).isEmpty();
    }
}
