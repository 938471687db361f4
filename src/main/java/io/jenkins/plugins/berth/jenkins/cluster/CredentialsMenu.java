package io.jenkins.plugins.berth.jenkins.cluster;

import com.cloudbees.plugins.credentials.CredentialsMatcher;
import com.cloudbees.plugins.credentials.CredentialsMatchers;
import com.cloudbees.plugins.credentials.CredentialsProvider;
import com.cloudbees.plugins.credentials.common.StandardCredentials;
import com.cloudbees.plugins.credentials.common.StandardListBoxModel;
import hudson.model.Item;
import hudson.model.Queue;
import hudson.model.queue.Tasks;
import hudson.security.ACL;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.springframework.security.core.Authentication;

/** The credentials that a form offers. */
@Restricted(NoExternalUse.class)
public final class CredentialsMenu {
    private CredentialsMenu() {}

    /** An argument that names credentials of one of the given kinds. */
    public static Argument<String> argument(String name, String label, Class<?>... kinds) {
        return Argument.credentials(name, label, (item, selected) -> of(item, selected, kinds))
                .checkedInFormBy((item, id) -> check(item, List.of(id), kinds));
    }

    /** Says which of the IDs the item's builds would not find, to somebody who may know. */
    public static FormValidation check(@Nullable Item item, Collection<String> ids, Class<?>... kinds) {
        if (item == null || !maySee(item)) {
            return FormValidation.ok();
        }
        List<String> offered =
                of(item, null, kinds).stream().map(option -> option.value).toList();
        List<String> unknown = ids.stream()
                .filter(id -> !offered.contains(id) && !id.startsWith("${"))
                .distinct()
                .toList();
        return unknown.isEmpty()
                ? FormValidation.ok()
                : FormValidation.error("No credentials of a suitable kind with the ID \""
                        + String.join("\" or \"", unknown) + "\" are available to " + item.getFullName());
    }

    /** Those of the given kinds; for somebody who may not know of them, only the one that is selected. */
    public static ListBoxModel of(@Nullable Item item, @Nullable String selected, Class<?>... kinds) {
        StandardListBoxModel menu = new StandardListBoxModel();
        menu.includeEmptyValue();
        if (maySee(item)) {
            CredentialsMatcher matcher = CredentialsMatchers.anyOf(
                    Stream.of(kinds).map(CredentialsMatchers::instanceOf).toArray(CredentialsMatcher[]::new));
            if (item == null) {
                menu.includeMatchingAs(ACL.SYSTEM2, Jenkins.get(), StandardCredentials.class, List.of(), matcher);
            } else {
                menu.includeMatchingAs(identityOf(item), item, StandardCredentials.class, List.of(), matcher);
            }
        }
        return menu.includeCurrentValue(selected == null ? "" : selected);
    }

    static boolean maySee(@Nullable Item item) {
        return item == null
                ? Jenkins.get().hasPermission(Jenkins.ADMINISTER)
                : item.hasAnyPermission(Item.EXTENDED_READ, CredentialsProvider.USE_ITEM);
    }

    /** As whom the item's builds run. */
    static Authentication identityOf(Item item) {
        return item instanceof Queue.Task task ? Tasks.getAuthenticationOf2(task) : ACL.SYSTEM2;
    }
}
