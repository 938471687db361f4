package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.semver.Constraint;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Renders the templates of one set, under one budget of time and output. Use one for each job and from one thread;
 * interrupting that thread ends the render with a {@code CancelledException}.
 */
public final class Renderer {
    private static final String EVALUATED = "<tpl>";
    private static final int CACHE_ENTRIES = 2_048;

    final Budget budget;
    final Exponents exponents;

    private final TemplateSet templates;
    private final Map<String, Added> functions;
    private final Clock clock;
    private final @Nullable ZoneId zone;
    private final CallStack stack;
    private final Map<String, Template> evaluated = new HashMap<>();
    private final Map<String, Regex> regexes = new HashMap<>();
    private final Map<String, Constraint> constraints = new HashMap<>();
    private @Nullable SecureRandom random;

    record Added(Signature signature, HostFunction body) {}

    private Renderer(Builder builder) {
        templates = builder.templates;
        functions = new HashMap<>(builder.functions);
        clock = builder.clock == null ? Clock.systemUTC() : builder.clock;
        random = builder.random;
        budget = new Budget(builder.limits, clock);
        stack = new CallStack(builder.limits.callDepth());
        exponents = new Exponents(builder.listener);
        zone = builder.clock == null ? null : builder.clock.getZone();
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
        String output;
        try {
            output = include(templates, name, data);
        } catch (OutOfMemoryError exhausted) {
            // The limits bound each value, not how many a template keeps. All of them are garbage by now.
            throw new TemplateException(name + ":1:1", "the template needs more memory than the Java heap has");
        }
        budget.spendOutput(name, output.length());
        exponents.report(output);
        return output;
    }

    String include(TemplateSet set, String name, @Nullable Object data) {
        return toText(definition(set, name), set, data);
    }

    String evaluate(TemplateSet set, String text, @Nullable Object data) {
        if (!text.contains("{{")) {
            return text;
        }
        Template template = evaluated.get(text);
        if (template == null) {
            template = Template.parse(EVALUATED, text);
            checkFunctions(template);
            remember(evaluated, text, template);
        }
        return toText(Objects.requireNonNull(template.definitions().get(EVALUATED)), set.overlay(template), data);
    }

    private String toText(Definition definition, TemplateSet set, @Nullable Object data) {
        StringBuilder out = new StringBuilder();
        run(definition, set, data == null ? NoValue.INSTANCE : data, out);
        return out.toString();
    }

    void run(Definition definition, TemplateSet set, Object dot, StringBuilder out) {
        budget.tick();
        stack.run(definition, new Frame(this, set, definition, dot, out), dot);
    }

    static Definition definition(TemplateSet set, String name) {
        Definition definition = set.find(name);
        if (definition == null) {
            throw new BerthException("no template " + Quoting.quote(name) + " is defined");
        }
        return definition;
    }

    Added function(String name) {
        return Objects.requireNonNull(functions.get(name));
    }

    private void checkFunctions(Template template) {
        for (Invocation call : template.hostCalls()) {
            if (!functions.containsKey(call.name)) {
                throw call.source.error(call.start, "function \"" + call.name + "\" not defined");
            }
        }
    }

    Regex regex(String pattern) {
        Regex regex = regexes.get(pattern);
        return regex != null ? regex : remember(regexes, pattern, new Regex(pattern));
    }

    Constraint constraint(String text) {
        Constraint constraint = constraints.get(text);
        return constraint != null ? constraint : remember(constraints, text, Constraint.parse(text));
    }

    /** A template that makes up new texts in a loop must not fill the heap with their parsed forms. */
    private static <T> T remember(Map<String, T> cache, String key, T value) {
        if (cache.size() >= CACHE_ENTRIES) {
            cache.clear();
        }
        cache.put(key, value);
        return value;
    }

    Instant now() {
        return clock.instant();
    }

    /** Looked up late: loading the zone rules is a noticeable part of a cold start. */
    ZoneId zone() {
        return zone == null ? ZoneId.systemDefault() : zone;
    }

    SecureRandom random() {
        if (random == null) {
            random = new SecureRandom();
        }
        return random;
    }

    /** Options of a {@link Renderer}. */
    public static final class Builder {
        private final TemplateSet templates;
        private final Map<String, Added> functions = new HashMap<>();
        private Limits limits = Limits.DEFAULT;
        private @Nullable Clock clock;
        private @Nullable SecureRandom random;
        private @Nullable ExponentListener listener;

        private Builder(TemplateSet templates) {
            this.templates = templates;
        }

        /**
         * Adds a function under a name that is not built in.
         *
         * @param parameters Go's parameter types, such as {@code "string, any"}: each is {@code any}, {@code string},
         *     {@code int}, {@code float}, {@code bool}, {@code map} or {@code list}, and the last may end in
         *     {@code ...}
         */
        public Builder function(String name, String parameters, HostFunction body) {
            if (Builtins.find(name) != null) {
                throw new IllegalArgumentException(name + " is built in");
            }
            functions.put(name, new Added(Signature.parse(parameters), body));
            return this;
        }

        Builder limits(Limits limits) {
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
            Renderer renderer = new Renderer(this);
            for (Template template : templates.templates()) {
                renderer.checkFunctions(template);
            }
            return renderer;
        }
    }
}
