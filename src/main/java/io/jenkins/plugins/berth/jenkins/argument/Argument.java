package io.jenkins.plugins.berth.jenkins.argument;

import hudson.model.Item;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.GoDuration;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * One argument of a step: its name in a Pipeline, its label in a form, and what it may hold. Keep it in a constant, list
 * it in the descriptor's {@link Form}, and give the step a {@code @DataBoundSetter} of the same name. Each method that
 * refines an argument returns a new one.
 *
 * @param <T> what a build reads
 */
@Restricted(NoExternalUse.class)
public final class Argument<T> {

    /** The entries of a drop-down list. */
    public interface Menu {
        /** The item is the job or folder whose form it is, or null in Jenkins' own pages. */
        ListBoxModel entries(@Nullable Item item, String selected);
    }

    /** An inline check that depends on the job, and on who is looking. */
    public interface FormCheck<T> {
        FormValidation check(@Nullable Item item, T value);
    }

    enum Trait {
        REQUIRED,
        NEVER_EMPTY,
        VERBATIM,
        NOT_IN_FREESTYLE_FORMS,
        NOT_IN_FORMS
    }

    private final String name;
    private final ArgumentType<T> type;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private String label;
    private @Nullable Object fallback;
    private UnaryOperator<Object> conversion = value -> value;
    private Consumer<T> rule = value -> {};
    private FormCheck<T> formCheck = (item, value) -> FormValidation.ok();
    private @Nullable Menu menu;

    private Argument(String name, String label, ArgumentType<T> type) {
        this.name = name;
        this.label = label;
        this.type = type;
    }

    /** One line. */
    public static Argument<String> text(String name, String label) {
        return new Argument<>(name, label, TextType.plain(ArgumentType.Control.TEXTBOX));
    }

    /** Several lines, taken as they are. */
    public static Argument<String> document(String name, String label) {
        return new Argument<>(name, label, TextType.plain(ArgumentType.Control.TEXTAREA)).verbatim();
    }

    public static Argument<Boolean> flag(String name, String label) {
        return new Argument<>(name, label, new FlagType());
    }

    public static Argument<Integer> number(String name, String label, int least) {
        return number(name, label, least, Integer.MAX_VALUE);
    }

    public static Argument<Integer> number(String name, String label, int least, int most) {
        return new Argument<>(name, label, new NumberType(least, most));
    }

    public static Argument<Duration> duration(String name, String label) {
        Function<String, Duration> parser = text -> GoDuration.tryParse(text)
                .orElseThrow(() -> new BerthException("must be a duration with a unit, such as 90s or 5m"));
        return new Argument<>(name, label, new TextType<>(ArgumentType.Control.TEXTBOX, String::strip, parser, null));
    }

    /** One of the constants, spelled as {@link Choices} does. */
    public static <E extends Enum<E>> Argument<E> choice(String name, String label, Class<E> constants) {
        ArgumentType<E> type =
                new TextType<>(ArgumentType.Control.SELECT, String::strip, text -> Choices.read(text, constants), null);
        return new Argument<>(name, label, type)
                .with(copy -> copy.menu = Choices.menu("(default)", Choices.spellings(constants)));
    }

    /** A string that the form offers from a list, whose first entry leaves the argument out. */
    public static Argument<String> menu(String name, String label, String unset, String... entries) {
        return new Argument<>(name, label, TextType.plain(ArgumentType.Control.SELECT))
                .with(copy -> copy.menu = Choices.menu(unset, List.of(entries)));
    }

    /** An ID of credentials. It is not expanded: the look-up resolves a parameter itself, with its user's rights. */
    public static Argument<String> credentials(String name, String label, Menu menu) {
        return new Argument<>(name, label, TextType.plain(ArgumentType.Control.CREDENTIALS))
                .verbatim()
                .with(copy -> copy.menu = menu);
    }

    public static Argument<List<String>> list(String name, String label) {
        return new Argument<>(name, label, new ListType());
    }

    /** The first {@code =} ends a line's key. The shape is a line for messages, such as {@code key=value}. */
    public static Argument<Map<String, String>> pairs(String name, String label, String shape) {
        return new Argument<>(name, label, new PairsType(shape, line -> line.indexOf('=')));
    }

    /** As {@link #pairs}, but the last {@code =} ends the key. */
    public static Argument<Map<String, String>> pairsWithAnyKey(String name, String label, String shape) {
        return new Argument<>(name, label, new PairsType(shape, line -> line.lastIndexOf('=')));
    }

    /** Nested maps, lists and scalars, among which a Pipeline may put password parameters. */
    public static Argument<Map<String, Object>> values(String name, String label) {
        return new Argument<>(name, label, new ValuesType());
    }

    /** For a conversion: the strings that a list argument would make of a Pipeline's value. */
    public static List<String> strings(Object value) {
        return new ListType().fromScript(value);
    }

    public Argument<T> required() {
        return with(copy -> copy.traits.add(Trait.REQUIRED));
    }

    /** It may be left out, but null or empty is an error: a variable that was never set must not choose the default. */
    public Argument<T> neverEmpty() {
        return with(copy -> copy.traits.add(Trait.NEVER_EMPTY));
    }

    /** A freestyle build replaces no variable in it. */
    public Argument<T> verbatim() {
        return with(copy -> copy.traits.add(Trait.VERBATIM));
    }

    /** A freestyle job's form shows it only if it already has a value. */
    public Argument<T> onlyInPipelines() {
        return with(copy -> copy.traits.add(Trait.NOT_IN_FREESTYLE_FORMS));
    }

    /** Any form shows it only if it already has a value. */
    public Argument<T> hidden() {
        return with(copy -> copy.traits.add(Trait.NOT_IN_FORMS));
    }

    public Argument<T> labelled(String text) {
        return with(copy -> copy.label = text);
    }

    /** Takes the value as a Pipeline would give it. */
    public Argument<T> byDefault(Object value) {
        return with(copy -> copy.fallback = type.fromScript(value));
    }

    /** Lets a Pipeline or a form give something more, which the conversion turns into what the type takes. */
    public Argument<T> accepting(UnaryOperator<Object> converting) {
        return with(copy -> copy.conversion = converting);
    }

    /** A rule that throws a {@link BerthException}. It is applied inline, and before the step does anything. */
    public Argument<T> checkedBy(Consumer<T> check) {
        return with(copy -> copy.rule = rule.andThen(check));
    }

    public Argument<T> checkedInFormBy(FormCheck<T> check) {
        return with(copy -> copy.formCheck = check);
    }

    public String name() {
        return name;
    }

    public String label() {
        return label;
    }

    /** For the form. */
    public String control() {
        return Choices.spelling(type.control());
    }

    /** For a setter: what to store for anything that a Pipeline may give. Only lists and maps are stored as a T. */
    @SuppressWarnings("unchecked")
    public T stored(Object value) {
        return (T) fromScript(value);
    }

    Object fromScript(Object value) {
        return type.fromScript(conversion.apply(value));
    }

    Object fromText(String text) {
        return type.fromText(converted(text));
    }

    String converted(String text) {
        return conversion.apply(text).toString();
    }

    ArgumentType<T> type() {
        return type;
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** The stored value that stands for leaving the argument out, if any does. */
    @Nullable
    Object fallback() {
        return fallback == null ? type.nothing() : fallback;
    }

    boolean hasDefault() {
        return fallback != null;
    }

    void check(T value) {
        rule.accept(value);
    }

    FormValidation checkInForm(@Nullable Item item, T value) {
        return formCheck.check(item, value);
    }

    Optional<Menu> menu() {
        return Optional.ofNullable(menu);
    }

    private Argument<T> with(Consumer<Argument<T>> change) {
        Argument<T> copy = new Argument<>(name, label, type);
        copy.traits.addAll(traits);
        copy.fallback = fallback;
        copy.conversion = conversion;
        copy.rule = rule;
        copy.formCheck = formCheck;
        copy.menu = menu;
        change.accept(copy);
        return copy;
    }
}
