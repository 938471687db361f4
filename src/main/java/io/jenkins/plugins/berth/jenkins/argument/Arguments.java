package io.jenkins.plugins.berth.jenkins.argument;

import hudson.EnvVars;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A step's arguments as one build reads them. Messages name an argument as its user knows it. */
@Restricted(NoExternalUse.class)
public final class Arguments {

    private final Step step;
    private final Form form;
    private final @Nullable EnvVars variables;

    private Arguments(Step step, @Nullable EnvVars variables) {
        this.step = step;
        this.form = ((DeclaredStepDescriptor) step.getDescriptor()).form();
        this.variables = variables;
    }

    /** Groovy has replaced the variables already. */
    public static Arguments inPipeline(Step step) {
        return new Arguments(step, null);
    }

    public static Arguments inFreestyleBuild(Step step, EnvVars variables) {
        return new Arguments(step, variables);
    }

    static BerthException refusal(String subject, BerthException cause) {
        String reason = cause.failure().problem();
        return new BerthException(
                cause.failure().describedAs(subject + (reason.matches("(?s)(must|is) .*") ? " " : ": ") + reason));
    }

    /** Refuses the first argument that breaks a rule. */
    public void check() {
        for (Argument<?> argument : form.arguments()) {
            about(argument, () -> {
                saved(argument).check(this::expand);
                return argument;
            });
        }
    }

    /** What is valid, but probably not what was meant. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (Argument<?> argument : form.arguments()) {
            Saved<?> saved = saved(argument);
            List<String> own = new ArrayList<>(saved.warnings());
            EnvVars known = variables;
            if (known != null) {
                Variables.namedIn(saved).stream()
                        .filter(name -> !known.containsKey(name))
                        .forEach(name -> own.add("${" + name + "} is not defined, so it stays as it is typed"));
                if (Variables.hasDoubleDollar(saved)) {
                    own.add(Variables.DOLLARS);
                }
            }
            own.forEach(warning -> warnings.add(nameOf(argument) + ": " + warning));
        }
        return warnings;
    }

    /** Empty if the argument was left out, and has no default. */
    public <T> Optional<T> find(Argument<T> argument) {
        Saved<T> saved = saved(argument);
        return saved.isGiven() || argument.hasDefault() ? read(saved) : Optional.empty();
    }

    /** For an argument that was left out: its default, or an empty string, list or map, or false. */
    public <T> T get(Argument<T> argument) {
        return read(saved(argument)).orElseThrow(() -> new BerthException(nameOf(argument) + " is required"));
    }

    /** The password parameters that were given as values. */
    public List<String> passwords() {
        return form.arguments().stream()
                .flatMap(argument -> ValuesType.leaves(saved(argument).value()))
                .filter(Password.class::isInstance)
                .map(password -> ((Password) password).reveal())
                .toList();
    }

    public Face face() {
        return variables == null ? Face.PIPELINE : Face.FORM;
    }

    /** The problem, with those of its remedies that this step has the arguments for. */
    public String word(Failure failure) {
        List<Remedy> offered = failure.remedies().stream()
                .filter(remedy -> remedy.options().stream().allMatch(this::offers))
                .toList();
        return Failure.of(failure.reason(), failure.problem())
                .remediedBy(offered)
                .wordedFor(face());
    }

    private boolean offers(UserOption option) {
        return form.find(option.nameIn(Face.PIPELINE).replaceFirst(":.*", "")).isPresent();
    }

    /** Its name in a Pipeline, and its field's label in a freestyle build. */
    public String nameOf(Argument<?> argument) {
        return variables == null
                ? argument.name()
                : '"' + form.find(argument.name()).orElse(argument).label() + '"';
    }

    /** Runs something whose failure is the argument's fault, and says so. */
    public <T> T about(Argument<?> argument, Supplier<T> work) {
        try {
            return work.get();
        } catch (BerthException e) {
            throw refusal(nameOf(argument), e);
        }
    }

    public String expand(String text) {
        return variables == null ? text : variables.expand(text);
    }

    private <T> Optional<T> read(Saved<T> saved) {
        return about(saved.argument(), () -> saved.read(this::expand));
    }

    private <T> Saved<T> saved(Argument<T> argument) {
        return form.find(argument.name()).isPresent() ? Saved.in(step, argument) : Saved.absent(argument);
    }
}
