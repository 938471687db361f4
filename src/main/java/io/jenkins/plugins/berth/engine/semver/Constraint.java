package io.jenkins.plugins.berth.engine.semver;

import java.util.ArrayList;
import java.util.List;

/**
 * A range of versions, such as {@code >=1.19-0}, {@code ^2.1 || 3.x} or {@code 1.2 - 1.4}. An alternative admits
 * prereleases only if one of its own bounds names a prerelease.
 */
public final class Constraint {
    private final String text;
    private final List<List<Bound>> alternatives = new ArrayList<>();

    private Constraint(String text) {
        this.text = text;
        for (String alternative : text.split("\\|\\|", -1)) {
            alternatives.add(new BoundReader(alternative).read());
        }
    }

    /**
     * Reads a range.
     *
     * @throws BerthException if the text is not one
     */
    public static Constraint parse(String text) {
        return new Constraint(text);
    }

    public boolean allows(Version version) {
        for (List<Bound> bounds : alternatives) {
            boolean within = true;
            boolean admissible = version.prerelease().isEmpty();
            for (Bound bound : bounds) {
                within &= bound.allows(version);
                admissible |= !bound.base().prerelease().isEmpty();
            }
            if (within && admissible) {
                return true;
            }
        }
        return false;
    }

    @Override
    public String toString() {
        return text;
    }
}
