package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.Login;
import io.jenkins.plugins.berth.engine.inventory.Host;

/** A host's connection settings, checked to be usable without Ansible. */
record SshTarget(Host host, String address, int port, String user) {
    private static final int HIGHEST_PORT = 65_535;

    static SshTarget of(Host host, Login login) {
        String port = plain(host, "port", host.port());
        if (!isPort(port)) {
            throw new BerthException("the port of the host " + host.name() + " must be from 1 to " + HIGHEST_PORT);
        }
        Object connection = host.variables().getOrDefault("ansible_connection", "ssh");
        if (!String.valueOf(connection).matches("(?:.*\\.)?(?:ssh|smart|paramiko|paramiko_ssh|libssh)")) {
            throw new BerthException("the host " + host.name() + " is reached by " + connection + ", not by SSH");
        }
        return new SshTarget(
                host,
                plain(host, "address", host.address().orElseThrow()),
                Integer.parseInt(port),
                plain(host, "user", login.userOn(host).orElseThrow()));
    }

    static boolean isPort(String text) {
        return text.matches("[1-9]\\d{0,4}") && Integer.parseInt(text) <= HIGHEST_PORT;
    }

    private static String plain(Host host, String what, String setting) {
        if (Host.needsAnsible(setting)) {
            throw new BerthException("the " + what + " of the host " + host.name()
                    + " is a Jinja expression or vaulted; run Ansible under 'berth hosts claim' instead");
        }
        return setting;
    }

    @Override
    public String toString() {
        return host.name() + " (" + user + "@" + (address.contains(":") ? "[" + address + "]" : address) + ":" + port
                + ")";
    }
}
