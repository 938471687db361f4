package io.jenkins.plugins.berth.benchmarks;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.claim.Holder;
import io.jenkins.plugins.berth.engine.claim.HostClaim;
import io.jenkins.plugins.berth.engine.claim.HostClaims;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.inventory.Inventory;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/**
 * Loading 10,000 hosts beside {@code ansible-inventory}, both as whole commands; and the time from one holder's release
 * to the next waiter's grant, on a control plane of its own. Arguments pick among {@code inventory} and {@code handover}.
 */
public final class HostsBenchmark {
    private static final int GROUPS = 100;
    private static final int HOSTS_PER_GROUP = 100;
    private static final int WAITERS = 8;
    private static final int WARM_UP = 50;
    private static final int HANDOVERS = 200;

    private HostsBenchmark() {}

    public static void main(String[] args) throws IOException {
        List<String> parts = args.length == 0 ? List.of("inventory", "handover") : List.of(args);
        if (parts.contains("inventory")) {
            inventory();
        }
        if (parts.contains("handover")) {
            handover();
        }
    }

    private static void inventory() throws IOException {
        Path folder = Files.createTempDirectory("berth-benchmark");
        Path file = Files.writeString(folder.resolve("hosts.ini"), inventoryText());
        try {
            long start = System.nanoTime();
            String theirs = Program.ANSIBLE_INVENTORY.run("-i", file, "--list").succeeded();
            double ansible = millisSince(start);
            double[] cold = new double[3];
            for (int i = 0; i < cold.length; i++) {
                start = System.nanoTime();
                String ours = Outcome.of(new Terminal().spawn("hosts", "list", "-i", file, "-o", "json"))
                        .succeeded();
                cold[i] = millisSince(start);
                if (!Json.readMap(ours, "berth")
                        .equals(Tree.of(Json.readMap(theirs, "ansible"), "_meta", "hostvars")
                                .map())) {
                    throw new IllegalStateException("Berth and Ansible disagree");
                }
            }
            double[] warm = new double[15];
            for (int i = 0; i < warm.length; i++) {
                start = System.nanoTime();
                Inventory.read(file, Events.NONE).select("all", Events.NONE);
                warm[i] = millisSince(start);
            }
            System.out.println("| 10,000 hosts with their variables | Berth | ansible-inventory | Times faster |");
            System.out.println("|---|---|---|---|");
            String row = "| %s | %.0f ms | %.0f ms | %.1f |%n";
            System.out.printf(Locale.ROOT, row, "The command", at(50, cold), ansible, ansible / at(50, cold));
            System.out.printf(Locale.ROOT, row, "In a warm JVM", at(50, warm), ansible, ansible / at(50, warm));
            System.out.println();
        } finally {
            Files.delete(file);
            Files.delete(folder);
        }
    }

    private static String inventoryText() {
        StringBuilder text = new StringBuilder("[all:vars]\nansible_user=deploy\n");
        for (int group = 0; group < GROUPS; group++) {
            text.append("[rack" + group + "]\n");
            for (int host = 0; host < HOSTS_PER_GROUP; host++) {
                text.append("r" + group + "-h" + host + " ansible_host=10.0." + group + "." + host + " slot=" + host
                        + "\n");
            }
            text.append("[rack" + group + ":vars]\nrack=" + group + "\n[row" + group / 10 + ":children]\nrack" + group
                    + "\n");
        }
        return text.toString();
    }

    /** One host and a standing queue. Neighbours in it have different connections, so each grant needs the watch. */
    private static void handover() {
        try (TestCluster.Own own = TestCluster.startOwn();
                Cluster one = Cluster.connect(own.connection());
                Cluster other = Cluster.connect(own.connection());
                HostClaims even = HostClaims.inCluster(one, "default");
                HostClaims odd = HostClaims.inCluster(other, "default")) {
            Deque<HostClaim> queue = new ArrayDeque<>();
            double[] times = new double[WARM_UP + HANDOVERS];
            for (int i = 0; i < times.length + WAITERS; i++) {
                queue.add(enqueue(i % 2 == 0 ? even : odd, "holder" + i));
                if (i >= WAITERS) {
                    HostClaim holder = queue.remove();
                    holder.await();
                    long start = System.nanoTime();
                    holder.close();
                    queue.element().await();
                    times[i - WAITERS] = millisSince(start);
                }
            }
            double[] measured = Arrays.copyOfRange(times, WARM_UP, times.length);
            System.out.println("| From release to the next of " + WAITERS + " waiters | Median | 99th percentile |");
            System.out.println("|---|---|---|");
            System.out.printf(
                    Locale.ROOT,
                    "| %d handovers | %.1f ms | %.1f ms |%n",
                    HANDOVERS,
                    at(50, measured),
                    at(99, measured));
        }
    }

    private static HostClaim enqueue(HostClaims claims, String name) {
        Holder holder = new Holder(Holder.Kind.PROCESS, name, name);
        CompletableFuture<Object> placed = new CompletableFuture<>();
        HostClaim claim =
                claims.claim(ClaimRequest.of(holder, "rig", List.of("rig")).build(), Events.toLines(placed::complete));
        CompletableFuture.anyOf(placed, claim.granted()).join();
        return claim;
    }

    private static double millisSince(long start) {
        return (System.nanoTime() - start) / 1e6;
    }

    private static double at(int percentile, double[] samples) {
        return Arrays.stream(samples).sorted().toArray()[samples.length * percentile / 100];
    }
}
