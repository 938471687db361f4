package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import java.util.Collection;

/** Hides known secrets in text that no release operation has produced, such as the output of a program. */
public final class SecretTexts {
    private final Mask mask;

    private SecretTexts(Mask mask) {
        this.mask = mask;
    }

    /** A secret of under four characters is hidden only where it stands as a word. */
    public static SecretTexts of(Collection<String> secrets) {
        return new SecretTexts(new Mask().add(secrets));
    }

    /** The text with {@code ****} for each secret, also where that is quoted, escaped or in base64. */
    public String mask(String text) {
        return mask.apply(text);
    }

    public Events over(Events events) {
        return mask.over(events);
    }
}
