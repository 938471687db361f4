package io.jenkins.plugins.berth.cli;

import io.jenkins.plugins.berth.engine.format.GoDuration;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads every flag of type {@link Duration}. */
final class DurationConverter implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
        return GoDuration.tryParse(text)
                .filter(duration -> !duration.isNegative())
                .orElseThrow(() -> new TypeConversionException("\"" + text + "\" is not a duration such as 30s or 1h5m"
                        + (text.matches("\\d+") ? "; for seconds, as in Helm 2, write " + text + "s" : "")));
    }
}
