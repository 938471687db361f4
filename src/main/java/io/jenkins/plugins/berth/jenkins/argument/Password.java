package io.jenkins.plugins.berth.jenkins.argument;

import hudson.util.Secret;
import java.io.Serializable;

/** A password parameter among a step's values. A running build saves its steps, and would write a Secret in clear. */
final class Password implements Serializable {

    private static final long serialVersionUID = 1L;

    private final String encrypted;

    Password(Secret secret) {
        encrypted = secret.getEncryptedValue();
    }

    String reveal() {
        return Secret.fromString(encrypted).getPlainText();
    }
}
