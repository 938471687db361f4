package io.jenkins.plugins.berth.cli.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.UserEnvironment;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class ProgramSourcesTest {
    private static final String KUBERNETES = "/k8s/v1.34.3/bin/linux/amd64/";
    private static final String ETCD = "/etcd/v3.4.16/etcd-v3.4.16-linux-amd64.tar.gz";
    private static final String ETCD_SUMS = "/etcd/v3.4.16/SHA256SUMS";

    private final Map<String, byte[]> published = new ConcurrentHashMap<>();
    private final List<String> requested = new CopyOnWriteArrayList<>();
    private HttpServer releases;
    private Path home;
    private Path bin;

    @BeforeEach
    void publishReleases(@TempDir Path folder) throws IOException {
        home = folder;
        bin = folder.resolve("bin");
        for (String program : List.of("kube-apiserver", "kube-controller-manager")) {
            published.put(KUBERNETES + program, program.getBytes(UTF_8));
            published.put(
                    KUBERNETES + program + ".sha256",
                    DigestUtils.sha256Hex(program).getBytes(UTF_8));
        }
        published.put(ETCD, archive("etcd-v3.4.16-linux-amd64/etcd", "etcd"));
        String sums = "0".repeat(64) + "  etcd-v3.4.16-linux-arm64.tar.gz\r\n"
                + DigestUtils.sha256Hex(published.get(ETCD)) + "  etcd-v3.4.16-linux-amd64.tar.gz\r\n";
        published.put(ETCD_SUMS, sums.getBytes(UTF_8));
        releases = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        releases.createContext("/", exchange -> {
            try (exchange) {
                requested.add(exchange.getRequestURI().getPath());
                byte[] body = published.get(exchange.getRequestURI().getPath());
                exchange.sendResponseHeaders(body == null ? 404 : 200, 0);
                exchange.getResponseBody().write(body == null ? new byte[0] : body);
            }
        });
        releases.start();
    }

    @AfterEach
    void stopServing() {
        releases.stop(0);
    }

    @Test
    void programsOnThePathAreUsedAsTheyAre() throws Exception {
        for (String name : Programs.NAMES) {
            Scripts.write(bin, name, "");
        }

        assertThat(find()).isEqualTo(Programs.in(bin));
        assertThat(home.resolve(".cache")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"micromamba", "conda"})
    void condaInstallsThePinnedVersionsFromCondaForgeOnce(String installer) throws Exception {
        Scripts.write(
                bin,
                installer,
                """
                PATH=/usr/bin:/bin
                echo "$*" >> "$HOME/calls"
                mkdir -p "$4/bin"
                for name in etcd kube-apiserver kube-controller-manager; do cp "$0" "$4/bin/$name"; done""");

        Programs programs = find();

        assertThat(programs.etcd()).startsWith(home.resolve(".cache/berth"));
        assertThat(find()).isEqualTo(programs);
        assertThat(Files.readAllLines(home.resolve("calls")))
                .singleElement()
                .asString()
                .endsWith("--override-channels --channel conda-forge kubernetes-server=1.34.3 etcd=3.4.16");
        assertThat(requested).isEmpty();
    }

    @Test
    void withoutAWorkingCondaTheProjectsReleasesAreDownloadedOnce() throws Exception {
        Scripts.write(bin, "micromamba", "exit 3");

        Programs programs = find();

        assertThat(programs.all()).allSatisfy(program -> assertThat(program)
                .isExecutable()
                .hasContent(program.getFileName().toString()));
        requested.clear();
        assertThat(find()).isEqualTo(programs);
        assertThat(requested).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {KUBERNETES + "kube-apiserver", KUBERNETES + "kube-controller-manager", ETCD})
    void aDownloadThatDiffersFromItsChecksumIsRefusedAndNothingIsKept(String file) throws IOException {
        published.put(file, archive("etcd-v3.4.16-linux-amd64/etcd", "damaged"));

        assertThatThrownBy(this::find)
                .isInstanceOf(BerthException.class)
                .hasMessageContaining(file + " has the SHA-256");
        assertThat(home.resolve(".cache/berth/control-plane-1.34.3-3.4.16")).doesNotExist();
    }

    @Test
    void whenNothingWorksTheErrorSaysWhyAndWhatToInstall() throws IOException {
        Scripts.write(bin, "etcd", "");
        Scripts.write(bin, "conda", "exit 3");
        published.remove(ETCD_SUMS);

        assertThatThrownBy(this::find)
                .hasMessageStartingWith("the sandbox needs kube-apiserver, kube-controller-manager on the PATH")
                .hasMessageContaining("with conda: it ended with status 3")
                .hasMessageContaining("SHA256SUMS answered with status 404")
                .hasMessageContaining("micromamba create --yes --prefix DIR");
    }

    @Test
    void aSystemWithoutReleasesIsNamed() {
        assertThatThrownBy(() ->
                        new ReleaseSource(new UserEnvironment(environment()), "Mac OS X", "aarch64").install(home))
                .hasMessage("there are none for Mac OS X on aarch64");
    }

    private Programs find() throws IOException, InterruptedException {
        return new ProgramSources(environment(), Events.NONE).find();
    }

    private Map<String, String> environment() {
        String server = "http://127.0.0.1:" + releases.getAddress().getPort();
        return Map.of(
                "HOME",
                home.toString(),
                "PATH",
                bin.toString(),
                "BERTH_KUBERNETES_RELEASES",
                server + "/k8s",
                "BERTH_ETCD_RELEASES",
                server + "/etcd/");
    }

    private static byte[] archive(String name, String content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
            TarArchiveEntry entry = new TarArchiveEntry(name);
            entry.setSize(content.length());
            tar.putArchiveEntry(entry);
            tar.write(content.getBytes(UTF_8));
            tar.closeArchiveEntry();
        }
        return bytes.toByteArray();
    }
}
