package io.jenkins.plugins.berth.jenkins.cluster;

import com.cloudbees.plugins.credentials.CredentialsProvider;
import com.cloudbees.plugins.credentials.common.StandardCredentials;
import com.cloudbees.plugins.credentials.common.UsernamePasswordCredentials;
import com.cloudbees.plugins.credentials.domains.URIRequirementBuilder;
import hudson.model.Run;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jenkinsci.plugins.plaincredentials.FileCredentials;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Finds credentials as a build may see them, in its folders' scope, and records that the build used them. */
@Restricted(NoExternalUse.class)
public final class BuildCredentials {
    private BuildCredentials() {}

    public static StandardCredentials find(Run<?, ?> build, String id) {
        return find(build, id, "");
    }

    /** Those that an argument names; a failure names the argument. The address may be empty. */
    public static Optional<StandardCredentials> find(Build build, Argument<String> argument, String address) {
        return build.find(argument).map(id -> build.arguments().about(argument, () -> find(build.run(), id, address)));
    }

    /** Only those whose domain allows the address, which may be empty. */
    public static StandardCredentials find(Run<?, ?> build, String id, String address) {
        StandardCredentials found = CredentialsProvider.findCredentialById(
                id,
                StandardCredentials.class,
                build,
                URIRequirementBuilder.fromUri(address).build());
        if (found == null) {
            throw missing(id, build.getParent().getFullName());
        }
        // The look-up tracks only credentials that came through a parameter.
        return CredentialsProvider.track(build, found);
    }

    /** A secret text, the content of a secret file, or the password that goes with a user name. */
    public static String secretOf(StandardCredentials credentials) throws IOException {
        if (credentials instanceof StringCredentials text) {
            return text.getSecret().getPlainText();
        }
        if (credentials instanceof UsernamePasswordCredentials login) {
            return login.getPassword().getPlainText();
        }
        if (credentials instanceof FileCredentials file) {
            try (InputStream content = file.getContent()) {
                return Utf8.decode(content.readAllBytes(), "credentials \"" + credentials.getId() + "\"");
            }
        }
        throw wrongKind(credentials, "a secret text, a secret file or a username with password");
    }

    public static BerthException wrongKind(StandardCredentials credentials, String expected) {
        return new BerthException("credentials \"" + credentials.getId() + "\" must be " + expected + ", not "
                + credentials.getDescriptor().getDisplayName());
    }

    static BerthException missing(String id, String user) {
        return new BerthException("no credentials with the ID \"" + id + "\" are available to " + user);
    }
}
