package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.inventory.AnsibleConfig;
import io.jenkins.plugins.berth.engine.inventory.Host;
import io.jenkins.plugins.berth.engine.inventory.Inventory;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How to log in where the inventory does not say.
 *
 * @param user for hosts that name none
 * @param privateKey the text of a key, which wins over any that the inventory names
 * @param defaults for what neither the inventory nor the rest of this says
 */
public record Login(
        @Nullable String user, @Nullable String privateKey, @Nullable String passphrase, AnsibleConfig defaults)
        implements Serializable {
    public Login(@Nullable String user, @Nullable String privateKey, @Nullable String passphrase) {
        this(user, privateKey, passphrase, AnsibleConfig.NONE);
    }

    public static Login as(@Nullable String user) {
        return new Login(user, null, null);
    }

    public Login withDefaults(AnsibleConfig config) {
        return new Login(user, privateKey, passphrase, config);
    }

    public Optional<String> userOn(Host host) {
        return host.user().or(this::givenUser).or(defaults::user);
    }

    public Optional<String> portOn(Host host) {
        return host.declaredPort().or(defaults::port);
    }

    Optional<String> givenUser() {
        return Optional.ofNullable(user).filter(name -> !name.isBlank());
    }

    /** The hosts that a pattern matches. Fails unless there are some, and each is local or has an address and a user. */
    public List<Host> candidates(Inventory inventory, String pattern, Events events) {
        return candidates(inventory, pattern, host -> false, events);
    }

    /** The same, for a caller that knows the users of some hosts itself. */
    public List<Host> candidates(Inventory inventory, String pattern, Predicate<Host> hasOtherUser, Events events) {
        List<Host> hosts = inventory.select(pattern, events);
        if (hosts.isEmpty()) {
            throw new BerthException("no host of " + inventory.name() + " matches \"" + pattern + "\"");
        }
        for (Host host : hosts) {
            String subject = "the host " + host.name() + " of " + inventory.name();
            if (!host.isLocal() && host.address().isEmpty()) {
                throw new BerthException(subject + " has no address; set its ansible_host");
            }
            if (!host.isLocal() && userOn(host).isEmpty() && !hasOtherUser.test(host)) {
                throw new BerthException(
                        subject
                                + " has no user; set its ansible_user, or give a user with the claim or as remote_user in ansible.cfg");
            }
        }
        return hosts;
    }

    @Override
    public String toString() {
        return "login as " + user;
    }
}
