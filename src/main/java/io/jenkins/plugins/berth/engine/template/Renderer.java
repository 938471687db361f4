package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.eval.Evaluation;
import io.jenkins.plugins.berth.engine.template.internal.eval.Signature;
import io.jenkins.plugins.berth.engine.template.internal.function.Builtins;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderLimits;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Renders the templates of one set, under one budget of time and output. Use one for each job and from one thread;
 * interrupting that thread ends the render with a {@code CancelledException}.
 */
public final class Renderer {
    private final Evaluation evaluation;

    private Renderer(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    public static Builder builder(TemplateSet templates) {
        return new Builder(templates);
    }

    /**
     * Renders one template. Functions such as {@code set} and {@code merge} change the maps in {@code data}, as in Go.
     * A nil prints as {@code <no value>}.
     *
     * @throws BerthException if the template fails or passes a limit
     */
    public String render(String name, @Nullable Object data) {
        return evaluation.render(name, data);
    }

    /** The keys behind {@code derivePassword}, which are slow to make by design. Threads may share them. */
    public static final class DerivedKeys {
        private final Map<List<String>, byte[]> byPasswordAndUser = new ConcurrentHashMap<>();
    }

    /** Options of a {@link Renderer}. */
    public static final class Builder {
        private static final int THROWAWAY_KEY_BITS = 512;

        private final TemplateSet templates;
        private final Map<String, Evaluation.Added> functions = new HashMap<>();
        private RenderLimits limits = RenderLimits.DEFAULT;
        private boolean failOnMissingKeys;
        private boolean throwawayKeys;
        private DerivedKeys derivedKeys = new DerivedKeys();
        private @Nullable Clock clock;
        private @Nullable SecureRandom random;
        private @Nullable ExponentListener listener;

        private Builder(TemplateSet templates) {
            this.templates = templates;
        }

        /**
         * Adds a function under a name that is not built in, or that the templates were parsed to replace.
         *
         * @param parameters Go's parameter types, such as {@code "string, any"}: each is {@code any}, {@code string},
         *     {@code int}, {@code float}, {@code bool}, {@code map} or {@code list}, and the last may end in
         *     {@code ...}
         */
        public Builder function(String name, String parameters, HostFunction body) {
            if (Builtins.find(name) != null && !templates.replaces(name)) {
                throw new IllegalArgumentException(name + " is built in");
            }
            functions.put(name, new Evaluation.Added(Signature.parse(parameters), body));
            return this;
        }

        Builder limits(RenderLimits limits) {
            this.limits = limits;
            return this;
        }

        /** The source of {@code now}, of the local time zone and of the deadline. The default is the system's. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /** The source of random strings, keys and salts. */
        Builder random(SecureRandom random) {
            this.random = random;
            return this;
        }

        /** Makes {@code .a} an error where the map has no such key, as Go's {@code missingkey=error} does. */
        public Builder failOnMissingKeys() {
            failOnMissingKeys = true;
            return this;
        }

        /** Makes RSA keys that are quick to make and unsafe to use, for output that is only checked. */
        public Builder throwawayKeys() {
            throwawayKeys = true;
            return this;
        }

        /** Reuses the keys that other renderers have derived. */
        public Builder sharing(DerivedKeys keys) {
            derivedKeys = keys;
            return this;
        }

        public Builder onExponent(ExponentListener listener) {
            this.listener = listener;
            return this;
        }

        /**
         * Starts the clock of the time limit.
         *
         * @throws BerthException if a template names a function that is neither built in nor added
         */
        public Renderer build() {
            Evaluation evaluation =
                    new Evaluation(templates.definitions(), functions, Call::new, limits, clock, random, listener);
            evaluation.failOnMissingKeys(failOnMissingKeys);
            evaluation.keepDerivedKeysIn(derivedKeys.byPasswordAndUser);
            if (throwawayKeys) {
                evaluation.limitKeyBits(THROWAWAY_KEY_BITS);
            }
            return new Renderer(evaluation);
        }
    }
}
