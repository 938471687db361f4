package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.format.Leaves;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values of a release that templates made from encrypted state values, however they changed them: the files
 * are read once more with other secrets, and what differs is secret. No program runs for that.
 */
final class SecretDependence {
    private final Workspace workspace;
    private final Workspace altered;
    private final Helmfiles helmfiles;
    private @Nullable Map<Release, Release> twins;

    SecretDependence(Workspace workspace, Helmfiles helmfiles) {
        this.workspace = workspace;
        this.altered = workspace.withOtherSecrets();
        this.helmfiles = helmfiles;
    }

    /** Another value of the same type and shape. */
    static Object alter(Object secret) {
        if (secret instanceof Number number) {
            return number instanceof Integer whole ? (Object) (whole ^ 1) : (Object) (number.doubleValue() + 1);
        }
        StringBuilder text = new StringBuilder();
        secret.toString().codePoints().forEach(c -> text.appendCodePoint(next(c)));
        return text.toString().equals(secret) ? secret + "x" : text.toString();
    }

    private static int next(int character) {
        return switch (character) {
            case 'z' -> 'a';
            case 'Z' -> 'A';
            case '9' -> '0';
            default -> Character.isLetterOrDigit(character) ? character + 1 : character;
        };
    }

    /** If the other secrets make the files fail, nothing is known, and every value counts as secret. */
    LoadedValues mark(Release release, LoadedValues values) {
        if (!workspace.hasStateSecrets()) {
            return values;
        }
        Map<List<String>, Object> other = new HashMap<>();
        attempt(() -> Optional.ofNullable(twins().get(release)).map(twin -> new ReleaseValues(altered, twin).load()))
                .ifPresent(loaded -> Leaves.forEach(loaded.values(), other::put));
        List<List<String>> secret = new ArrayList<>();
        Leaves.forEach(values.values(), (path, leaf) -> {
            if (!leaf.equals(other.get(path))) {
                secret.add(path);
            }
        });
        return values.withSecrets(secret);
    }

    private synchronized Map<Release, Release> twins() {
        if (twins == null) {
            twins = new HashMap<>();
            List<Helmfiles.Found> own = helmfiles.releases();
            List<Helmfiles.Found> others = attempt(
                            () -> Optional.of(helmfiles.readAgain(altered).releases()))
                    .orElse(List.of());
            for (int i = 0; own.size() == others.size() && i < own.size(); i++) {
                twins.put(own.get(i).release(), others.get(i).release());
            }
        }
        return twins;
    }

    private static <T> Optional<T> attempt(Supplier<Optional<T>> work) {
        try {
            return work.get();
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            return Optional.empty();
        }
    }
}
