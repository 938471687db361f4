package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Helm's variables about how releases are stored. */
public final class StorageVariables {
    private StorageVariables() {}

    /** Under any driver but the default, Berth would not find Helm's releases, and would install them a second time. */
    public static void requireSecrets(Map<String, String> environment) {
        String driver = environment.getOrDefault("HELM_DRIVER", "");
        if (!List.of("", "secret", "secrets").contains(driver)) {
            throw new BerthException("HELM_DRIVER is \"" + driver + "\", but Berth keeps releases only in Secrets");
        }
    }

    /** The number of revisions to keep, if {@code HELM_MAX_HISTORY} gives it. */
    public static Optional<Integer> historyMax(Map<String, String> environment) {
        String variable = environment.getOrDefault("HELM_MAX_HISTORY", "");
        if (!variable.matches("\\d{0,9}")) {
            throw new BerthException("HELM_MAX_HISTORY must be a number, not \"" + variable + "\"");
        }
        return variable.isEmpty() ? Optional.empty() : Optional.of(Integer.parseInt(variable));
    }
}
