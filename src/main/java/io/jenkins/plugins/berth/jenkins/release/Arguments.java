package io.jenkins.plugins.berth.jenkins.release;

import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.engine.BerthException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the text of a step's arguments as the types that the engine takes. */
final class Arguments {
    private Arguments() {}

    static String required(String argument, String text) {
        if (text.isBlank()) {
            throw new BerthException(argument + " is required");
        }
        return text;
    }

    static int revision(String text) {
        if (!text.matches("[0-9]{1,9}")) {
            throw new BerthException("revision must be a revision's number, not \"" + text + "\"");
        }
        return Integer.parseInt(text);
    }

    static <E extends Enum<E>> E choice(String argument, String text, Class<E> type) {
        List<E> choices = List.of(type.getEnumConstants());
        return choices.stream()
                .filter(choice -> spelling(choice).equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new BerthException(argument + " must be one of "
                        + choices.stream().map(Arguments::spelling).collect(Collectors.joining(", "))
                        + ", not \"" + text + "\""));
    }

    /** A menu whose first entry, the engine's default, leaves the argument out. */
    static ListBoxModel menu(Class<? extends Enum<?>> type) {
        ListBoxModel menu = new ListBoxModel(new ListBoxModel.Option("(default)", ""));
        Stream.of(type.getEnumConstants()).map(Arguments::spelling).forEach(menu::add);
        return menu;
    }

    static String spelling(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
