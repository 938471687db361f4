package io.jenkins.plugins.berth.engine.release.internal;

import io.jenkins.plugins.berth.engine.cluster.Deadline;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the server has just answered about one release, so that a deploy straight after its plan need not ask again. A
 * question names the version of all that its answer depends on. For any number of threads.
 */
public final class Recollection {
    /** Remembers nothing. */
    public static final Recollection NONE = new Recollection(Duration.ZERO);

    private record Answer(Object value, Deadline stale) {}

    private final Duration span;
    private final Map<List<?>, SoftReference<Answer>> answers = new ConcurrentHashMap<>();
    private volatile @Nullable Object moment;

    public Recollection(Duration span) {
        this.span = span;
    }

    /** A failure is never remembered. Equal questions must have answers of one type. */
    @SuppressWarnings("unchecked")
    public <T> T recall(List<?> question, Supplier<T> ask) {
        if (span.isZero()) {
            return ask.get();
        }
        Answer known = Optional.ofNullable(answers.get(question))
                .map(SoftReference::get)
                .orElse(null);
        if (known != null && !known.stale().hasPassed()) {
            return (T) known.value();
        }
        T value = ask.get();
        answers.put(question, new SoftReference<>(new Answer(value, Deadline.after(span))));
        return value;
    }

    /** For a question that names no version. Only the work of {@link #atOneMoment} gets an earlier answer to it. */
    public <T> T recallOfThisMoment(List<?> question, Supplier<T> ask) {
        Object now = moment;
        return now == null ? ask.get() : recall(List.of(now, question), ask);
    }

    /** For work that only reads, and is to see one state throughout. */
    public void atOneMoment(Runnable work) {
        moment = new Object();
        try {
            work.run();
        } finally {
            moment = null;
        }
    }

    public void forget() {
        answers.clear();
    }
}
