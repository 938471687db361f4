package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Leaves;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Refuses {@code ref+vault://…} and its like, which Helmfile would resolve and Berth would deploy as text. */
final class SecretReferences {
    private static final Pattern REFERENCE = Pattern.compile("ref\\+[a-z0-9]{1,40}://");

    private SecretReferences() {}

    static boolean isIn(String text) {
        return REFERENCE.matcher(text).find();
    }

    /** @param places names the place of a path of keys and indexes */
    static void refuse(@Nullable Object value, Function<List<String>, String> places) {
        Leaves.forEach(value, (path, leaf) -> {
            Matcher reference = REFERENCE.matcher(leaf.toString());
            if (reference.find()) {
                throw new BerthException(places.apply(path) + ": Berth does not resolve the secret reference "
                        + reference.group() + "…; keep the secret in a file encrypted by SOPS, or read it with"
                        + " requiredEnv or exec");
            }
        });
    }
}
