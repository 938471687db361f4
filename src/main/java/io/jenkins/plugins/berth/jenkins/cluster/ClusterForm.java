package io.jenkins.plugins.berth.jenkins.cluster;

import hudson.model.Item;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.jenkins.execution.FormText;
import org.jenkinsci.plugins.plaincredentials.FileCredentials;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.AncestorInPath;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** The menus and checks that a step's form and a named cluster's share. The checks only look at the text. */
@Restricted(NoExternalUse.class)
public interface ClusterForm {
    @POST
    default ListBoxModel doFillCredentialsIdItems(
            @AncestorInPath @Nullable Item item, @QueryParameter @Nullable String credentialsId) {
        return CredentialsMenu.of(item, credentialsId, FileCredentials.class, StringCredentials.class);
    }

    @POST
    default FormValidation doCheckNamespace(@QueryParameter String value) {
        return FormText.check(value, ReleaseId::checkNamespace);
    }

    @POST
    default FormValidation doCheckServerUrl(@QueryParameter String value) {
        if (value.isBlank() || value.contains("$") || value.strip().startsWith("https://")) {
            return FormValidation.ok();
        }
        return FormValidation.warning("The address should start with https://, or the token travels unencrypted.");
    }

    @POST
    default FormValidation doCheckCaCertificate(@QueryParameter String value) {
        return value.isBlank() || value.contains("-----BEGIN CERTIFICATE-----")
                ? FormValidation.ok()
                : FormValidation.error("Paste the certificate in PEM form, from -----BEGIN CERTIFICATE----- on.");
    }
}
