package io.jenkins.plugins.berth.engine;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user can do about a failure or a warning. It holds no text of the user's, so it needs no masking. */
public final class Remedy implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String template;
    private final UserOption[] options;

    private Remedy(String template, UserOption[] options) {
        this.template = template;
        this.options = options;
    }

    /** The template starts in lower case, and has a {@code {}} for each option. */
    public static Remedy of(String template, UserOption... options) {
        if (template.split("\\{}", -1).length != options.length + 1) {
            throw new IllegalArgumentException("each option needs one {} in: " + template);
        }
        return new Remedy(template, options.clone());
    }

    public List<UserOption> options() {
        return List.of(options);
    }

    /** Empty if the face lacks one of the options. */
    public String wordedFor(Face face) {
        String[] parts = template.split("\\{}", -1);
        StringBuilder words = new StringBuilder(parts[0]);
        for (int index = 0; index < options.length; index++) {
            String name = options[index].nameIn(face);
            if (name.isEmpty()) {
                return "";
            }
            words.append(name).append(parts[index + 1]);
        }
        return words.toString();
    }

    /** The problem and then this remedy, on a line of its own if the problem has several. */
    String after(String problem, Face face) {
        String words = wordedFor(face);
        if (words.isEmpty()) {
            return problem;
        }
        return problem.contains("\n")
                ? problem + "\n" + Character.toUpperCase(words.charAt(0)) + words.substring(1)
                : problem + "; " + words;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Remedy remedy
                && template.equals(remedy.template)
                && Arrays.equals(options, remedy.options);
    }

    @Override
    public int hashCode() {
        return template.hashCode();
    }
}
