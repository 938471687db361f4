package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.inventory.Host;
import io.jenkins.plugins.berth.engine.inventory.Inventory;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How to log in where the inventory does not say.
 *
 * @param user for hosts that name none
 * @param privateKey the text of a key, which wins over any that the inventory names
 */
public record Login(@Nullable String user, @Nullable String privateKey, @Nullable String passphrase)
        implements Serializable {
    public static Login as(@Nullable String user) {
        return new Login(user, null, null);
    }

    public Optional<String> userOn(Host host) {
        return host.user().or(() -> Optional.ofNullable(user).filter(name -> !name.isBlank()));
    }

    /** The hosts that a pattern matches. Fails unless there are some, and each has an address and a user. */
    public List<Host> candidates(Inventory inventory, String pattern, Events events) {
        List<Host> hosts = inventory.select(pattern, events);
        if (hosts.isEmpty()) {
            throw new BerthException("no host of " + inventory.name() + " matches \"" + pattern + "\"");
        }
        for (Host host : hosts) {
            String subject = "the host " + host.name() + " of " + inventory.name();
            if (host.address().isEmpty()) {
                throw new BerthException(subject + " has no address; set its ansible_host");
            }
            if (userOn(host).isEmpty()) {
                throw new BerthException(subject + " has no user; set its ansible_user, or give a user with the claim");
            }
        }
        return hosts;
    }

    @Override
    public String toString() {
        return "login as " + user;
    }
}
