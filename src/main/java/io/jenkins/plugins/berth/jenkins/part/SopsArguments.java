package io.jenkins.plugins.berth.jenkins.part;

import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.program.AgeKeys;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.cluster.BuildCredentials;
import io.jenkins.plugins.berth.jenkins.cluster.CredentialsMenu;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import java.util.List;
import org.jenkinsci.plugins.plaincredentials.FileCredentials;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The part of a step that opens encrypted files, and reads whole values files from credentials. */
@Restricted(NoExternalUse.class)
public final class SopsArguments {
    public static final Argument<String> KEY = CredentialsMenu.argument(
            "sopsCredentialsId", "Age key for SOPS", FileCredentials.class, StringCredentials.class);
    public static final Argument<List<String>> SECRET_FILES = Argument.list("secretValuesFiles", "Secret values files")
            .verbatim()
            .checkedInFormBy(
                    (item, ids) -> CredentialsMenu.check(item, ids, FileCredentials.class, StringCredentials.class));

    private SopsArguments() {}

    /** Empty if the step names none, which leaves sops to find its keys on the agent. */
    public static AgeKeys keys(Build build) throws IOException {
        var credentials = BuildCredentials.find(build, KEY, "");
        return new AgeKeys(credentials.isEmpty() ? "" : BuildCredentials.secretOf(credentials.get()));
    }

    public static UserValues.Builder withSecretFiles(Build build, UserValues.Builder values) throws IOException {
        for (String id : build.get(SECRET_FILES)) {
            var credentials = build.arguments().about(SECRET_FILES, () -> BuildCredentials.find(build.run(), id));
            values.secretText("credentials \"" + id + "\"", BuildCredentials.secretOf(credentials));
        }
        return values;
    }
}
