package io.jenkins.plugins.berth.engine.format;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as Go programs take them: {@code 300ms}, {@code 1.5h}, {@code 2h45m}. */
public final class GoDuration {
    private static final int MAX_LENGTH = 200;
    private static final Pattern PART = Pattern.compile("\\G(\\d+\\.?\\d*|\\.\\d+)(ns|us|µs|μs|ms|s|m|h)");
    private static final Map<String, Long> NANOS = Map.of(
            "ns",
            1L,
            "us",
            1_000L,
            "µs",
            1_000L,
            "μs",
            1_000L,
            "ms",
            1_000_000L,
            "s",
            1_000_000_000L,
            "m",
            60_000_000_000L,
            "h",
            3_600_000_000_000L);

    private GoDuration() {}

    /** Empty for anything that Go refuses, such as a number other than 0 without a unit. */
    public static Optional<Duration> tryParse(String text) {
        boolean negative = text.startsWith("-");
        String parts = negative || text.startsWith("+") ? text.substring(1) : text;
        if (parts.equals("0")) {
            return Optional.of(Duration.ZERO);
        }
        if (parts.isEmpty() || parts.length() > MAX_LENGTH) {
            return Optional.empty();
        }
        BigInteger nanos = BigInteger.ZERO;
        int end = 0;
        for (Matcher part = PART.matcher(parts); part.find(); end = part.end()) {
            BigDecimal unit = BigDecimal.valueOf(NANOS.getOrDefault(part.group(2), 0L));
            nanos = nanos.add(new BigDecimal(part.group(1)).multiply(unit).toBigInteger());
        }
        nanos = negative ? nanos.negate() : nanos;
        return end == parts.length() && nanos.bitLength() < Long.SIZE
                ? Optional.of(Duration.ofNanos(nanos.longValue()))
                : Optional.empty();
    }
}
