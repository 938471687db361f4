package io.jenkins.plugins.berth.engine.release.internal;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;

/** Times as Go writes them in JSON. */
public final class Timestamps {
    private Timestamps() {}

    public static String write(Instant time) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atOffset(ZoneOffset.UTC));
    }

    /** The epoch for a time that is not set, which Helm 3 writes as an empty string. */
    public static Instant read(Tree time) {
        try {
            return OffsetDateTime.parse(time.string()).toInstant();
        } catch (DateTimeParseException e) {
            return Instant.EPOCH;
        }
    }
}
