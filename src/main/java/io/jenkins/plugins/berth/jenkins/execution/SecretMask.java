package io.jenkins.plugins.berth.jenkins.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import hudson.console.ConsoleLogFilter;
import hudson.model.Run;
import hudson.remoting.Channel;
import hudson.util.Secret;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;
import org.jenkinsci.plugins.credentialsbinding.masking.SecretPatterns;

/** Hides secrets in a block's log, in the spellings that {@code withCredentials} hides. */
final class SecretMask extends ConsoleLogFilter implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String pattern;
    private final boolean encrypted;

    private SecretMask(String pattern, boolean encrypted) {
        this.pattern = pattern;
        this.encrypted = encrypted;
    }

    static SecretMask of(List<String> secrets) {
        String pattern = SecretPatterns.getAggregateSecretPattern(secrets).pattern();
        return new SecretMask(Secret.fromString(pattern).getEncryptedValue(), true);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public OutputStream decorateLogger(Run build, OutputStream log) {
        return new SecretPatterns.MaskingOutputStream(log, () -> Pattern.compile(plainPattern()), UTF_8.name());
    }

    private String plainPattern() {
        return encrypted ? Secret.fromString(pattern).getPlainText() : pattern;
    }

    /** On disk it stays encrypted, but an agent that writes to the log has no key. */
    private Object writeReplace() {
        return Channel.current() == null ? this : new SecretMask(plainPattern(), false);
    }
}
