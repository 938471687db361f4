package io.jenkins.plugins.berth.cli.hosts;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything needed to log in to one machine.
 *
 * @param via the jump host through which it is reached
 */
record SshTarget(
        String name,
        String address,
        int port,
        String user,
        Trust trust,
        Credentials credentials,
        @Nullable SshTarget via) {
    private static final int HIGHEST_PORT = 65_535;

    /** Where its host key is on file, and under which name and port. New keys go to the first file. */
    record Trust(List<Path> files, String name, int port, boolean acceptsNew) {}

    /**
     * What to offer it.
     *
     * @param named whether somebody chose these keys for it, so that they go before the agent's
     * @param only whether the agent may offer no others
     */
    record Credentials(List<Path> keys, boolean named, boolean only, @Nullable Path agent, @Nullable String password) {
        @Override
        public String toString() {
            return keys.toString();
        }
    }

    static boolean isPort(String text) {
        return text.matches("[1-9]\\d{0,4}") && Integer.parseInt(text) <= HIGHEST_PORT;
    }

    @Override
    public String toString() {
        return name + " (" + user + "@" + (address.contains(":") ? "[" + address + "]" : address) + ":" + port + ")";
    }
}
