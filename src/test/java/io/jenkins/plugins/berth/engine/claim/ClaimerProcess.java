package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/**
 * A process of many claimers. While one holds a host it locks a file of that name, so that the operating system, which
 * also frees a killed process's locks, is the judge of whether a host was held twice.
 */
final class ClaimerProcess {
    static final List<String> HOSTS = List.of("a", "b", "c", "d", "e", "f", "g", "h");
    static final int CLAIMERS = 16;

    private final Map<String, FileChannel> files = new HashMap<>();
    private final AtomicBoolean finishing = new AtomicBoolean();

    private ClaimerProcess() {}

    /** Takes a kubeconfig, a namespace, a folder and a name, and works until its input ends. */
    public static void main(String[] args) throws Exception {
        ClaimerProcess process = new ClaimerProcess();
        for (String host : HOSTS) {
            process.files.put(
                    host,
                    FileChannel.open(Path.of(args[2], host), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
        }
        try (Cluster cluster = Cluster.connect(
                        Connection.kubeconfigFile(Path.of(args[0])).build());
                HostClaims claims = HostClaims.inCluster(cluster, args[1])) {
            List<Thread> claimers = IntStream.range(0, CLAIMERS)
                    .mapToObj(i -> new Thread(() -> process.work(claims, args[3] + "-" + i, i == 0 ? 3 : 1)))
                    .toList();
            claimers.forEach(Thread::start);
            System.in.transferTo(OutputStream.nullOutputStream());
            process.finishing.set(true);
            for (Thread claimer : claimers) {
                claimer.join();
            }
        }
    }

    private void work(HostClaims claims, String name, int count) {
        Random random = new Random(name.hashCode());
        do {
            ClaimRequest request = Claimers.request(name, HOSTS)
                    .count(count)
                    .lease(Duration.ofSeconds(15))
                    .build();
            try (HostClaim claim = claims.claim(request, Events.NONE)) {
                List<FileLock> locks = new ArrayList<>();
                for (String host : claim.await().hosts()) {
                    locks.add(Objects.requireNonNull(files.get(host).tryLock(), host + " is held twice"));
                }
                claim.lost()
                        .completeOnTimeout("", 5 + random.nextInt(30), TimeUnit.MILLISECONDS)
                        .join();
                for (FileLock lock : locks) {
                    lock.release();
                }
                System.out.println("served " + name);
            } catch (IOException | RuntimeException e) {
                System.out.println("fault " + name + " " + e);
            }
        } while (!finishing.get());
    }
}
