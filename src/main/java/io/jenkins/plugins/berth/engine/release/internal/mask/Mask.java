package io.jenkins.plugins.berth.engine.release.internal.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.release.DeploymentException;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.Revision;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Hides secrets in text, also in the spellings that templates commonly give them. An operation's threads share one. */
public final class Mask {
    public static final String HIDDEN = "****";

    // A shorter piece of a secret would match all sorts of innocent text, and give little away.
    private static final int SHORTEST_PIECE = 4;

    private final Set<String> spellings = ConcurrentHashMap.newKeySet();

    public Mask add(Collection<String> secrets) {
        for (String secret : secrets) {
            if (!secret.isBlank()) {
                addSpellings(secret);
                addSpellings(secret.strip());
                // Logs arrive line by line, and templates indent each line.
                secret.lines().map(String::strip).filter(Mask::isTelling).forEach(spellings::add);
            }
        }
        return this;
    }

    public String apply(String text) {
        BitSet covered = new BitSet();
        for (String spelling : spellings) {
            for (int at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + 1)) {
                covered.set(at, at + spelling.length());
            }
        }
        StringBuilder masked = new StringBuilder();
        int clear = 0;
        for (int start = covered.nextSetBit(0); start >= 0; start = covered.nextSetBit(clear)) {
            masked.append(text, clear, start).append(HIDDEN);
            clear = covered.nextClearBit(start);
        }
        return clear == 0 ? text : masked.append(text, clear, text.length()).toString();
    }

    public ObjectId apply(ObjectId id) {
        return new ObjectId(id.apiVersion(), id.kind(), apply(id.namespace()), apply(id.name()));
    }

    public Provenance apply(Provenance by) {
        return new Provenance(apply(by.user()), apply(by.build()), apply(by.url()), apply(by.commit()));
    }

    public Revision apply(Revision revision) {
        return new Revision(
                revision.release(),
                revision.number(),
                revision.status(),
                revision.updated(),
                revision.chartName(),
                revision.chartVersion(),
                revision.appVersion(),
                apply(revision.description()),
                revision.provenance());
    }

    public Events over(Events events) {
        return new Events() {
            @Override
            public Face face() {
                return events.face();
            }

            @Override
            public void progress(String message) {
                events.progress(apply(message));
            }

            @Override
            public void warning(String message) {
                events.warning(apply(message));
            }
        };
    }

    /** Runs a step whose failure may quote a secret. The original is not chained, for the same reason. */
    public <T> T guard(Supplier<T> step) {
        try {
            return step.get();
        } catch (CancelledException | DeploymentException clean) {
            throw clean;
        } catch (BerthException e) {
            throw e.with(e.failure().masked(this::apply));
        }
    }

    private void addSpellings(String secret) {
        spellings.add(secret);
        spellings.add(unquoted(Json.write(secret)));
        spellings.add(unquoted(Json.write(secret, Json.Option.RAW)));
        spellings.add(secret.replace("'", "''"));
        spellings.add(URLEncoder.encode(secret, UTF_8).replace("%7E", "~").replace("*", "%2A"));
        byte[] bytes = secret.getBytes(UTF_8);
        for (Base64.Encoder encoder : List.of(Base64.getEncoder(), Base64.getUrlEncoder())) {
            spellings.add(encoder.encodeToString(bytes));
            IntStream.range(0, 3)
                    .mapToObj(offset -> encodedWithin(encoder, bytes, offset))
                    .filter(Mask::isTelling)
                    .forEach(spellings::add);
        }
    }

    /** The characters that the secret alone decides when it starts this many bytes into a longer encoded text. */
    private static String encodedWithin(Base64.Encoder encoder, byte[] secret, int offset) {
        byte[] shifted = new byte[offset + secret.length];
        System.arraycopy(secret, 0, shifted, offset, secret.length);
        int first = (offset * 8 + 5) / 6;
        return encoder.encodeToString(shifted).substring(first, Math.max(first, shifted.length * 8 / 6));
    }

    private static String unquoted(String json) {
        return json.substring(1, json.length() - 1);
    }

    private static boolean isTelling(String piece) {
        return piece.length() >= SHORTEST_PIECE;
    }
}
