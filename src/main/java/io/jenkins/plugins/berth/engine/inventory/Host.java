package io.jenkins.plugins.berth.engine.inventory;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A host of an inventory. A vaulted value is a map of the one key {@code __ansible_vault}, and an unsafe one of
 * {@code __ansible_unsafe}, as {@code ansible-inventory} prints them.
 *
 * @param groups every group that it is in, directly or not, except {@code all}
 * @param variables what Ansible's precedence leaves of its own and its groups' variables; may hold passwords
 */
public record Host(String name, List<String> groups, Map<String, Object> variables) {
    private static final int SSH_PORT = 22;

    public Host {
        groups = groups instanceof GroupNames ? groups : List.copyOf(groups);
        variables =
                Collections.unmodifiableMap(variables instanceof HostVariables ? variables : new TreeMap<>(variables));
    }

    /** Where SSH connects. Without {@code ansible_host}, that is the host's name, if it can be an address. */
    public Optional<String> address() {
        if (variables.containsKey("ansible_ssh_host") || variables.containsKey("ansible_host")) {
            return setting("ansible_ssh_host", "ansible_host");
        }
        return HostSpec.ofAddress(name).map(HostSpec::pattern);
    }

    public Optional<String> user() {
        return setting("ansible_ssh_user", "ansible_user");
    }

    /** Text rather than a number, since it may be a Jinja expression. */
    public String port() {
        return declaredPort().orElse(String.valueOf(SSH_PORT));
    }

    /** The port, if the inventory names one. */
    public Optional<String> declaredPort() {
        return setting("ansible_ssh_port", "ansible_port");
    }

    /** Whether Ansible runs its tasks on its own machine, and so logs in nowhere. */
    public boolean isLocal() {
        return setting("ansible_connection").orElse("").matches("(?:ansible\\.(?:builtin|legacy)\\.)?local");
    }

    public Optional<String> password() {
        return setting("ansible_ssh_password", "ansible_ssh_pass", "ansible_password");
    }

    public Optional<String> privateKeyFile() {
        return setting("ansible_ssh_private_key_file", "ansible_private_key_file");
    }

    /** Whether a setting is a Jinja expression or a vaulted value, which only Ansible can resolve. */
    public static boolean needsAnsible(String setting) {
        return setting.contains("{{") || setting.contains("{%") || setting.startsWith("$ANSIBLE_VAULT;");
    }

    /** The old names come first because they win in Ansible too. */
    private Optional<String> setting(String... names) {
        return Arrays.stream(names)
                .map(variables::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(value -> Marked.UNSAFE
                        .textOf(value)
                        .or(() -> Marked.VAULT.textOf(value))
                        .orElseGet(value::toString))
                .filter(text -> !text.isBlank());
    }

    /** Only the name, so that no variable reaches a log by accident. */
    @Override
    public String toString() {
        return name;
    }
}
