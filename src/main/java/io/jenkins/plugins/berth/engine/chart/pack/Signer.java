package io.jenkins.plugins.berth.engine.chart.pack;

import java.util.List;

/**
 * Whose key made a signature.
 *
 * @param fingerprint that of the primary key, in capital hexadecimal digits
 */
public record Signer(List<String> identities, String fingerprint) {
    public Signer {
        identities = List.copyOf(identities);
    }

    @Override
    public String toString() {
        return String.join(", ", identities) + " (" + fingerprint + ")";
    }
}
