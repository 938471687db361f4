package io.jenkins.plugins.berth.engine.program;

import java.io.Serializable;
import java.util.Map;

/** The private keys of age, as {@code age-keygen} writes them, for {@code sops} alone. Empty for none. */
public record AgeKeys(String text) implements Serializable {
    /** A runner that gives them to sops in a variable, and to no other program. */
    public ProgramRunner givenTo(ProgramRunner programs) {
        Map<String, String> variable = Map.of("SOPS_AGE_KEY", text.strip().replace("\r\n", "\n"));
        return call ->
                programs.run(!text.isBlank() && call.program().equals("sops") ? call.withEnvironment(variable) : call);
    }

    @Override
    public String toString() {
        return "AgeKeys[hidden]";
    }
}
