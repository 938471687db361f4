package io.jenkins.plugins.berth.jenkins.argument;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** All arguments of a step or of one of its parts, in the order of its form. Each method returns a new form. */
@Restricted(NoExternalUse.class)
public final class Form {

    /** Fields behind a button with this title, or always shown if the title is empty. */
    public record Section(String title, List<Argument<?>> arguments) {}

    private final List<Section> sections;

    private Form(List<Section> sections) {
        this.sections = List.copyOf(sections);
    }

    public static Form of(Argument<?>... arguments) {
        return new Form(List.of()).then(arguments);
    }

    public Form then(Argument<?>... arguments) {
        return fold("", arguments);
    }

    public Form then(Form more) {
        Form joined = this;
        for (Section section : more.sections) {
            joined = joined.fold(section.title, section.arguments.toArray(Argument<?>[]::new));
        }
        return joined;
    }

    /** Adds fields behind a button. Earlier fields under the same title move here, to share it. */
    public Form fold(String title, Argument<?>... arguments) {
        List<Section> all = new ArrayList<>();
        List<Argument<?>> fields = new ArrayList<>();
        for (Section section : sections) {
            if (!title.isEmpty() && section.title.equals(title)) {
                fields.addAll(section.arguments);
            } else {
                all.add(section);
            }
        }
        fields.addAll(List.of(arguments));
        all.add(new Section(title, List.copyOf(fields)));
        return new Form(all);
    }

    /** For a step that takes only some of a part's arguments. A build reads the others as left out. */
    public Form without(Argument<?>... unwanted) {
        List<String> names = Stream.of(unwanted).map(Argument::name).toList();
        return only(argument -> !names.contains(argument.name()));
    }

    public List<Section> sections() {
        return sections;
    }

    public List<Argument<?>> arguments() {
        return sections.stream().flatMap(section -> section.arguments.stream()).toList();
    }

    public Optional<Argument<?>> find(String name) {
        return arguments().stream()
                .filter(argument -> argument.name().equals(name))
                .findFirst();
    }

    Form only(Predicate<Argument<?>> wanted) {
        return new Form(sections.stream()
                .map(section -> new Section(
                        section.title, section.arguments.stream().filter(wanted).toList()))
                .filter(section -> !section.arguments.isEmpty())
                .toList());
    }
}
