package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.inventory.Host;
import io.jenkins.plugins.berth.engine.inventory.Inventory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a command needs to use claimed hosts: a private folder with their inventory and key, and variables. */
public final class ClaimFiles {
    private ClaimFiles() {}

    /**
     * Makes the folder, which must not exist.
     *
     * @return the variables to add to the environment
     */
    public static Map<String, String> write(
            Path folder, Inventory inventory, HostClaim.Grant grant, Login login, Map<String, String> environment) {
        Map<String, Host> known = new HashMap<>();
        inventory.select("all", Events.NONE).forEach(host -> known.put(host.name(), host));
        Map<String, String> variables = new LinkedHashMap<>();
        Optional<Path> key;
        try {
            Files.createDirectory(folder);
            restrict(folder, "rwx------");
            key = writeKey(folder, login, variables);
        } catch (IOException e) {
            throw new BerthException("cannot write to " + folder + ": " + e, e);
        }
        Map<String, Map<String, Object>> overrides = new LinkedHashMap<>();
        for (String name : grant.hosts()) {
            Host host = known.get(name);
            if (host == null) {
                throw new BerthException("the host " + name + " left " + inventory.name() + " during the wait");
            }
            Map<String, Object> added = new LinkedHashMap<>();
            if (host.user().isEmpty()) {
                login.givenUser().ifPresent(user -> added.put("ansible_user", user));
            }
            key.ifPresent(file -> added.put("ansible_ssh_private_key_file", file.toString()));
            overrides.put(name, added);
            variables.putIfAbsent("BERTH_HOST", name);
            variables.putIfAbsent("BERTH_HOST_ADDRESS", host.address().orElse(""));
            variables.putIfAbsent("BERTH_HOST_USER", login.userOn(host).orElse(""));
            variables.putIfAbsent("BERTH_HOST_PORT", login.portOn(host).orElse(host.port()));
        }
        // For playbooks that are given the whole inventory and a limit.
        login.givenUser().ifPresent(user -> variables.put("ANSIBLE_REMOTE_USER", user));
        key.ifPresent(file -> variables.put("ANSIBLE_PRIVATE_KEY_FILE", file.toString()));
        variables.put("BERTH_HOSTS", String.join(",", grant.hosts()));
        variables.put(
                "ANSIBLE_INVENTORY", inventory.writeSubset(overrides, folder).toString());
        String enclosing = environment.getOrDefault(ClaimRequest.ENCLOSING_VARIABLE, "");
        variables.put(ClaimRequest.ENCLOSING_VARIABLE, (enclosing.isEmpty() ? "" : enclosing + ",") + grant.id());
        return variables;
    }

    public static void delete(Path folder) {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new BerthException("cannot delete " + folder + ": " + e, e);
        }
    }

    private static Optional<Path> writeKey(Path folder, Login login, Map<String, String> variables) throws IOException {
        String key = login.privateKey();
        if (key == null) {
            return Optional.empty();
        }
        // OpenSSH refuses a key with CRLF or without a final newline, and pasted keys often are like that.
        Path file = Files.writeString(folder.resolve("key"), key.strip().replace("\r\n", "\n") + "\n");
        restrict(file, "rw-------");
        variables.put("BERTH_HOST_KEY_FILE", file.toString());
        String passphrase = login.passphrase();
        if (passphrase != null && !passphrase.isEmpty()) {
            restrict(Files.writeString(folder.resolve("askpass.answer"), passphrase), "rw-------");
            // Only the key's own prompt is answered, so that no server is sent the passphrase as a password.
            String script = "#!/bin/sh\ncase $1 in 'Enter passphrase for '*) exec cat \"$0.answer\";; esac\nexit 1\n";
            Path askpass = Files.writeString(folder.resolve("askpass"), script);
            restrict(askpass, "rwx------");
            variables.put("SSH_ASKPASS", askpass.toString());
            variables.put("SSH_ASKPASS_REQUIRE", "force");
        }
        return Optional.of(file);
    }

    private static void restrict(Path path, String permissions) throws IOException {
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
        }
    }
}
