package io.jenkins.plugins.berth.jenkins.argument;

import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.engine.BerthException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Enum constants as arguments and results spell them: {@code RESET_THEN_REUSE} is {@code reset-then-reuse}. */
@Restricted(NoExternalUse.class)
public final class Choices {

    private Choices() {}

    public static String spelling(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <E extends Enum<E>> E read(String text, Class<E> constants) {
        return Stream.of(constants.getEnumConstants())
                .filter(choice -> spelling(choice).equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new BerthException("must be one of " + String.join(", ", spellings(constants))));
    }

    static List<String> spellings(Class<? extends Enum<?>> constants) {
        return Stream.of(constants.getEnumConstants()).map(Choices::spelling).toList();
    }

    /** It also offers what is selected, which saving the form would otherwise lose. */
    static Argument.Menu menu(String unset, List<String> entries) {
        return (item, selected) -> {
            ListBoxModel menu = new ListBoxModel(new ListBoxModel.Option(unset, ""));
            entries.forEach(menu::add);
            return selected.isEmpty() || entries.contains(selected) ? menu : menu.add(selected);
        };
    }
}
