package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.semver.Constraint;
import io.jenkins.plugins.berth.engine.template.Call;
import io.jenkins.plugins.berth.engine.template.ExponentListener;
import io.jenkins.plugins.berth.engine.template.HostFunction;
import io.jenkins.plugins.berth.engine.template.internal.parse.Parser;
import io.jenkins.plugins.berth.engine.template.internal.value.NoValue;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderLimits;
import io.jenkins.plugins.berth.engine.template.internal.value.TemplateException;
import io.jenkins.plugins.berth.engine.template.internal.value.TemplateSource;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Quoting;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Regex;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The state of one renderer: its budget, its stack of calls and its caches. */
public final class Evaluation {
    private static final String EVALUATED = "<tpl>";
    private static final int CACHE_ENTRIES = 2_048;

    final RenderBudget budget;
    final ExponentTracker exponents;

    private final Definitions templates;
    private final Map<String, Added> functions;
    private final Function<Arguments, Call> hostCalls;
    private final Clock clock;
    private final @Nullable ZoneId zone;
    private final CallStack stack;
    private final Map<String, ParsedTemplate> evaluated = new HashMap<>();
    private final Map<String, Regex> regexes = new HashMap<>();
    private final Map<String, Constraint> constraints = new HashMap<>();
    private Map<List<String>, byte[]> derivedKeys = new HashMap<>();
    private @Nullable SecureRandom random;
    boolean failsOnMissingKeys;
    private int mostKeyBits = Integer.MAX_VALUE;

    /** A function that the engine's user added. */
    public record Added(Signature signature, HostFunction body) {}

    /** A null clock or source of randomness is the system's. */
    public Evaluation(
            Definitions templates,
            Map<String, Added> functions,
            Function<Arguments, Call> hostCalls,
            RenderLimits limits,
            @Nullable Clock clock,
            @Nullable SecureRandom random,
            @Nullable ExponentListener listener) {
        this.templates = templates;
        this.functions = new HashMap<>(functions);
        this.hostCalls = hostCalls;
        this.clock = clock == null ? Clock.systemUTC() : clock;
        this.random = random;
        budget = new RenderBudget(limits, this.clock);
        stack = new CallStack(limits.callDepth());
        exponents = new ExponentTracker(listener);
        zone = clock == null ? null : clock.getZone();
        for (ParsedTemplate template : templates.templates()) {
            checkFunctions(template);
        }
    }

    public void limitKeyBits(int most) {
        mostKeyBits = most;
    }

    /** The size for an RSA key that would usually have this one. */
    public int keyBits(int usual) {
        return Math.min(usual, mostKeyBits);
    }

    public void keepDerivedKeysIn(Map<List<String>, byte[]> keys) {
        derivedKeys = keys;
    }

    /** By master password and user. Each takes so long to make that the limit on time bounds their number. */
    public Map<List<String>, byte[]> derivedKeys() {
        return derivedKeys;
    }

    public void failOnMissingKeys(boolean fail) {
        failsOnMissingKeys = fail;
    }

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

    String include(Definitions set, String name, @Nullable Object data) {
        return toText(definition(set, name), set, data);
    }

    String evaluate(Definitions set, String text, @Nullable Object data) {
        if (!text.contains("{{")) {
            return text;
        }
        ParsedTemplate template = evaluated.get(text);
        if (template == null) {
            template = new Parser(new TemplateSource(EVALUATED, text)).parse();
            checkFunctions(template);
            remember(evaluated, text, template);
        }
        return toText(Objects.requireNonNull(template.definitions().get(EVALUATED)), set.overlay(template), data);
    }

    private String toText(Definition definition, Definitions set, @Nullable Object data) {
        StringBuilder out = new StringBuilder();
        run(definition, set, data == null ? NoValue.INSTANCE : data, out);
        return out.toString();
    }

    void run(Definition definition, Definitions set, Object dot, StringBuilder out) {
        budget.tick();
        stack.run(definition, new Frame(this, set, definition, dot, out), dot);
    }

    static Definition definition(Definitions set, String name) {
        Definition definition = set.find(name);
        if (definition == null) {
            throw new BerthException("no template " + Quoting.quote(name) + " is defined");
        }
        return definition;
    }

    /** The arguments as code outside the engine gets them. */
    Call forHost(Arguments arguments) {
        return hostCalls.apply(arguments);
    }

    Added function(String name) {
        return Objects.requireNonNull(functions.get(name));
    }

    private void checkFunctions(ParsedTemplate template) {
        for (FunctionCall call : template.hostCalls()) {
            if (!functions.containsKey(call.name)) {
                throw call.source.error(call.start, "function \"" + call.name + "\" not defined");
            }
        }
    }

    public Regex regex(String pattern) {
        Regex regex = regexes.get(pattern);
        return regex != null ? regex : remember(regexes, pattern, new Regex(pattern));
    }

    public Constraint constraint(String text) {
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

    public Instant now() {
        return clock.instant();
    }

    /** Looked up late: loading the zone rules is a noticeable part of a cold start. */
    public ZoneId zone() {
        return zone == null ? ZoneId.systemDefault() : zone;
    }

    public SecureRandom random() {
        if (random == null) {
            random = new SecureRandom();
        }
        return random;
    }
}
