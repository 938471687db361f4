package io.jenkins.plugins.berth.testing;

import edu.umd.cs.findbugs.annotations.SuppressFBWarnings;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/**
 * The real programs that tests compare with or talk to. A test that needs a missing one is skipped, unless
 * {@code BERTH_REQUIRE_PROGRAMS} is set; then it fails.
 */
public enum Program {
    HELM("helm", "helm-4.2.0"),
    HELM_3("helm", "helm-3.19.0"),
    HELMFILE("helmfile", "helmfile-1.5.2"),
    KUSTOMIZE("kustomize", "kustomize-5.8.1"),
    SOPS("sops", "sops-3.13.1"),
    AGE_KEYGEN("age-keygen", "age-1.3.1"),
    MONGOD("mongod", "mongodb"),
    REGISTRY("docker-registry"),
    TINYPROXY("tinyproxy"),
    GPG("gpg"),
    GPGCONF("gpgconf"),
    ANSIBLE("ansible"),
    ANSIBLE_INVENTORY("ansible-inventory"),
    ANSIBLE_PLAYBOOK("ansible-playbook"),
    ANSIBLE_RUNNER("ansible-runner"),
    SSHD("sshd"),
    SSH_KEYGEN("ssh-keygen"),
    CEPH("ceph"),
    CEPH_MON("ceph-mon"),
    CEPH_AUTHTOOL("ceph-authtool"),
    MONMAPTOOL("monmaptool"),
    CHROMIUM("chromium"),
    CHROMEDRIVER("chromedriver");

    private final String executable;
    private final String installedAs;

    /** A program of the operating system. */
    Program(String executable) {
        this(executable, null);
    }

    /** A program whose version matters, which {@code ./check} installs into the user's cache. */
    Program(String executable, String installedAs) {
        this.executable = executable;
        this.installedAs = installedAs;
    }

    public Path path() {
        return folders()
                .map(folder -> folder.resolve(executable))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(this::missing);
    }

    /** The program with arguments, cut off from the user's own cluster. */
    public ProcessBuilder command(Object... args) {
        List<String> command = new ArrayList<>(Outcome.words(args));
        command.add(0, path().toString());
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment().keySet().removeIf(name -> name.startsWith("HELM_"));
        process.environment().put("KUBECONFIG", "/dev/null");
        process.environment().put("LC_ALL", "C.UTF-8");
        return process;
    }

    public Outcome run(Object... args) {
        return Outcome.of(command(args));
    }

    @SuppressFBWarnings(value = "ENV_USE_PROPERTY_INSTEAD_OF_ENV", justification = "./check installs under $HOME")
    private Stream<Path> folders() {
        if (installedAs != null) {
            String cache = System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache");
            return Stream.of(Path.of(cache, "berth", "test-tools", installedAs, "bin"));
        }
        String searchPath = System.getenv("PATH") + File.pathSeparator + "/usr/sbin";
        return Arrays.stream(searchPath.split(File.pathSeparator)).map(Path::of);
    }

    private RuntimeException missing() {
        String message = "needs " + (installedAs == null ? executable : installedAs) + ", which is not installed";
        return System.getenv("BERTH_REQUIRE_PROGRAMS") == null
                ? new TestAbortedException(message)
                : new IllegalStateException(message);
    }
}
