package io.jenkins.plugins.berth.cli.demo;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.sandbox.Sandbox;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;

/** {@code berth demo}. */
@Command(name = "demo", description = "Tour Berth on a local control plane, which is removed afterwards.")
final class DemoCommand extends BerthCommand {
    private static final String SHOP = "examples/charts/shop";

    private final Map<String, String> inSandbox = new HashMap<>();

    @Override
    protected int run() {
        Path folder = newFolder();
        Sandbox sandbox = Sandbox.in(folder, environment())
                .endingWith(ProcessHandle.current().pid());
        try {
            heading("A real etcd and API server on loopback, with a simulated node that runs no containers");
            inSandbox.putAll(environment());
            // These could point the tour at the user's own cluster.
            inSandbox.keySet().removeIf(name -> name.startsWith("HELM_"));
            inSandbox.put("KUBECONFIG", sandbox.up(events()).toString());
            releases();
            aSet();
            hostsAndEndpoints();
        } finally {
            sandbox.down();
        }
        // After a failure the folder stays, for its logs.
        FileUtils.deleteQuietly(folder.toFile());
        heading("That is the tour. For a sandbox that stays: export KUBECONFIG=$(berth sandbox up)");
        return 0;
    }

    private void releases() {
        heading("Deploy a chart, and upgrade it");
        type("install", "shop", SHOP, "--wait");
        type("upgrade", "shop", SHOP, "--set", "replicas=3", "--wait");

        heading("Kill an upgrade half-way, as an aborted build would");
        String slowPods = "podAnnotations.sandbox\\.berth\\.jenkins\\.io/ready-after=1h";
        List<String> doomed = show("upgrade", "shop", SHOP, "--set", slowPods, "--wait");
        KilledUpgrade.run(doomed, inSandbox);
        out().println("(killed with SIGKILL)");
        type("history", "shop");

        heading("Helm would now refuse every upgrade. Berth waits for the dead one's Lease to expire, and goes on");
        type("upgrade", "shop", SHOP, "--set", "replicas=3,image.tag=1.28,greeting=Sale", "--wait");

        heading("See what changed, and go back");
        type("diff", "shop", "2", "4");
        type("rollback", "shop", "2", "--wait");
        type("history", "shop");
    }

    private void aSet() {
        heading("Deploy a whole Helmfile environment in the order of its needs, and see what another one would change");
        type("set", "apply", "-f", "examples/set");
        type("set", "plan", "-f", "examples/set", "-e", "prod");
    }

    private void hostsAndEndpoints() {
        heading("Have one host of an Ansible inventory to yourself while a command runs");
        type("hosts", "claim", "-i", "examples/hosts.ini", "webservers", "--", "printenv", "BERTH_HOST");

        heading("Get the addresses of a MongoDB replica set, and of Ceph monitors");
        type("install", "orders", "examples/charts/replset");
        type("replset", "expose", "orders", "rs0", "--type", "LoadBalancer", "--members", "3");
        type("mon", "endpoint", "a", "b", "c");
    }

    private void heading(String text) {
        out().println("\n# " + text);
        out().flush();
    }

    private void type(String... words) {
        if (berth(show(words), inSandbox) != 0) {
            CancelledException.throwIfInterrupted();
            throw new BerthException("the demo stopped, because that command failed");
        }
    }

    /** Prints the command as a user would type it in Berth's folder, and returns its arguments for any folder. */
    private List<String> show(String... words) {
        List<String> typed = List.of(words);
        out().println("\n$ berth "
                + typed.stream()
                        .map(word -> word.contains("\\") ? "'" + word + "'" : word)
                        .collect(Collectors.joining(" ")));
        out().flush();
        return typed.stream()
                .map(word -> word.startsWith("examples/") ? home().resolve(word).toString() : word)
                .toList();
    }

    private static Path newFolder() {
        try {
            return Files.createTempDirectory("berth-demo");
        } catch (IOException e) {
            throw new BerthException("cannot create a temporary folder: " + e.getMessage(), e);
        }
    }

    /** The checkout or the unpacked archive that this code runs from. */
    private static Path home() {
        try {
            Path code = Path.of(DemoCommand.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            for (Path folder = code; folder != null; folder = folder.getParent()) {
                if (Files.isDirectory(folder.resolve(SHOP))) {
                    return folder;
                }
            }
            throw new BerthException("the demo needs " + SHOP + " in a folder above " + code);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
