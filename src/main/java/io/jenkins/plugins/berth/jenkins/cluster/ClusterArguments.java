package io.jenkins.plugins.berth.jenkins.cluster;

import hudson.Util;
import hudson.model.Item;
import hudson.util.FormValidation;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import org.jenkinsci.plugins.plaincredentials.FileCredentials;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The part of a step that says which cluster and namespace, and with which credentials. */
@Restricted(NoExternalUse.class)
public final class ClusterArguments {

    public static final Argument<String> NAMESPACE =
            Argument.text("namespace", "Namespace").neverEmpty().checkedBy(ReleaseId::checkNamespace);
    public static final Argument<String> KUBE_CLUSTER =
            Argument.text("kubeCluster", "Named cluster").neverEmpty().checkedInFormBy(ClusterArguments::checkName);
    public static final Argument<String> CREDENTIALS = CredentialsMenu.argument(
                    "credentialsId", "Cluster credentials", FileCredentials.class, StringCredentials.class)
            .neverEmpty();
    public static final Argument<String> SERVER =
            Argument.text("serverUrl", "Server address").neverEmpty().checkedInFormBy((item, url) -> checkServer(url));
    public static final Argument<String> AUTHORITY = Argument.document("caCertificate", "Certificate authority")
            .checkedInFormBy((item, pem) -> checkAuthority(pem));
    public static final Argument<String> CONTEXT =
            Argument.text("kubeContext", "Kubeconfig context").neverEmpty();

    public static final Form FORM =
            Form.of(NAMESPACE, KUBE_CLUSTER, CREDENTIALS).fold("Connection", SERVER, AUTHORITY, CONTEXT);

    private ClusterArguments() {}

    public static ClusterChoice choice(Build build) {
        return new ClusterChoice(
                build.get(KUBE_CLUSTER),
                build.get(CREDENTIALS),
                build.get(SERVER),
                build.get(AUTHORITY).strip(),
                build.get(CONTEXT));
    }

    /** Looks the credentials up. Connect inside the work that is sent to the agent. */
    public static Connection connection(Build build) throws IOException {
        return choice(build).connectionFor(build);
    }

    /** The step's namespace, or else the named cluster's, or else that of the kubeconfig or service account. */
    public static String namespace(Build build, Connection connection) throws IOException, InterruptedException {
        String chosen = build.get(NAMESPACE).isEmpty() ? namedNamespace(build) : build.get(NAMESPACE);
        return chosen.isEmpty() ? build.onAgent(new DefaultNamespace(connection)) : chosen;
    }

    /** The named cluster's namespace, or the empty string. */
    public static String namedNamespace(Build build) {
        String named = build.get(KUBE_CLUSTER);
        return named.isEmpty()
                ? ""
                : Util.fixNull(BerthConfiguration.get().cluster(named).getNamespace());
    }

    private static FormValidation checkName(@Nullable Item item, String name) {
        if (CredentialsMenu.maySee(item)) {
            BerthConfiguration.get().cluster(name);
        }
        return FormValidation.ok();
    }

    static FormValidation checkServer(String url) {
        return url.isBlank() || url.strip().startsWith("https://")
                ? FormValidation.ok()
                : FormValidation.warning("The address should start with https://, or the token travels unencrypted.");
    }

    static FormValidation checkAuthority(String pem) {
        return pem.isBlank() || pem.contains("-----BEGIN CERTIFICATE-----")
                ? FormValidation.ok()
                : FormValidation.error("Paste the certificate in PEM form, from -----BEGIN CERTIFICATE----- on.");
    }
}
