package io.jenkins.plugins.berth.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A real sshd on loopback that lets the current user in with one key. Its hosts' keys are in {@link #knownHosts}. */
public final class TestSshd implements AutoCloseable {
    public static final String USER = System.getProperty("user.name");
    public static final String PASSPHRASE = "open-sesame-42";

    private final Path folder;
    private final int port;
    private final Process process;

    public TestSshd(Path folder) throws IOException {
        this.folder = folder;
        for (String type : List.of("ed25519", "ecdsa")) {
            Program.SSH_KEYGEN
                    .run("-q", "-t", type, "-N", "", "-f", folder.resolve("host_" + type))
                    .succeeded();
        }
        Program.SSH_KEYGEN.run("-q", "-t", "ed25519", "-N", "", "-f", key()).succeeded();
        Files.copy(key(), lockedKey(), StandardCopyOption.COPY_ATTRIBUTES);
        Program.SSH_KEYGEN
                .run("-q", "-p", "-a", 1, "-P", "", "-N", PASSPHRASE, "-f", lockedKey())
                .succeeded();
        port = freePort();
        Files.writeString(
                knownHosts(), "[127.0.0.1]:" + port + " " + Files.readString(folder.resolve("host_ed25519.pub")));
        Path config = Files.writeString(
                folder.resolve("sshd_config"),
                String.join(
                        "\n",
                        "ListenAddress 127.0.0.1:" + port,
                        "HostKey " + folder.resolve("host_ecdsa"),
                        "HostKey " + folder.resolve("host_ed25519"),
                        "AuthorizedKeysFile " + key() + ".pub",
                        "SetEnv HOME=" + folder,
                        "PidFile none",
                        "StrictModes no",
                        "PasswordAuthentication no",
                        "KbdInteractiveAuthentication no",
                        "Subsystem sftp internal-sftp",
                        ""));
        if (USER.equals("root")) {
            Files.createDirectories(Path.of(File.separator, "run", "sshd"));
        }
        Path log = folder.resolve("sshd.log");
        process = Program.SSHD
                .command("-D", "-e", "-f", config)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Eventually.value("sshd to listen", () -> textOf(log), text -> text.contains("Server listening"));
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** The text of a file that another process writes, or nothing while there is no such file. */
    public static String textOf(Path file) {
        try {
            return Files.exists(file) ? Files.readString(file) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path key() {
        return folder.resolve("key");
    }

    /** The same key, locked with {@link #PASSPHRASE}. */
    public Path lockedKey() {
        return folder.resolve("locked-key");
    }

    public Path knownHosts() {
        return folder.resolve("known_hosts");
    }

    /** A line of an INI inventory, without user or key. */
    public String inventoryLine(String host) {
        return host + " ansible_host=127.0.0.1 ansible_port=" + port
                + " ansible_ssh_args='-F none -o UserKnownHostsFile=" + knownHosts() + "'";
    }

    @Override
    public void close() {
        process.destroy();
    }
}
