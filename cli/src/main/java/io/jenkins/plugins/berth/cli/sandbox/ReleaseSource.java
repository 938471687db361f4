package io.jenkins.plugins.berth.cli.sandbox;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.UserEnvironment;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Downloads the Kubernetes and etcd projects' own builds, and checks each against its published SHA-256. */
final class ReleaseSource implements ProgramSource {
    private static final Duration RESPONSE_TIMEOUT = Duration.ofSeconds(60);

    private final String kubernetesReleases;
    private final String etcdReleases;
    private final String system;
    private final String processor;
    private final HttpClient http = HttpClient.newBuilder()
            .followRedirects(HttpClient.Redirect.NORMAL)
            .proxy(ProxySelector.getDefault())
            .connectTimeout(RESPONSE_TIMEOUT)
            .build();

    ReleaseSource(UserEnvironment user, String system, String processor) {
        this.kubernetesReleases = base(user, "BERTH_KUBERNETES_RELEASES", "https://dl.k8s.io/release");
        this.etcdReleases = base(user, "BERTH_ETCD_RELEASES", "https://github.com/etcd-io/etcd/releases/download");
        this.system = system;
        this.processor = processor;
    }

    private static String base(UserEnvironment user, String variable, String otherwise) {
        return user.variable(variable).orElse(otherwise).replaceFirst("/$", "");
    }

    @Override
    public String description() {
        return "from the projects' releases";
    }

    @Override
    public void install(Path prefix) throws IOException, InterruptedException {
        String architecture = architecture();
        Path bin = Files.createDirectories(prefix.resolve("bin"));
        for (String program : List.of(Programs.API_SERVER, Programs.CONTROLLER_MANAGER)) {
            String url = kubernetesReleases + "/v" + Programs.KUBERNETES_VERSION + "/bin/linux/" + architecture + "/"
                    + program;
            download(url, get(url + ".sha256", BodyHandlers.ofString()), bin.resolve(program));
        }
        installEtcd(architecture, bin);
        for (Path program : Programs.in(bin).all()) {
            Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
    }

    private String architecture() {
        if (system.equals("Linux") && processor.equals("amd64")) {
            return "amd64";
        }
        if (system.equals("Linux") && processor.equals("aarch64")) {
            return "arm64";
        }
        throw new BerthException("there are none for " + system + " on " + processor);
    }

    private void installEtcd(String architecture, Path bin) throws IOException, InterruptedException {
        String release = etcdReleases + "/v" + Programs.ETCD_VERSION + "/";
        String folder = "etcd-v" + Programs.ETCD_VERSION + "-linux-" + architecture;
        String name = folder + ".tar.gz";
        String checksum = get(release + "SHA256SUMS", BodyHandlers.ofString())
                .lines()
                .filter(line -> line.strip().endsWith(name))
                .findFirst()
                .orElseThrow(() -> new BerthException(release + "SHA256SUMS does not list " + name));
        Path archive = bin.resolve(name);
        download(release + name, checksum, archive);
        extract(archive, folder + "/" + Programs.ETCD, bin.resolve(Programs.ETCD));
        Files.delete(archive);
    }

    private static void extract(Path archive, String member, Path target) throws IOException {
        try (InputStream file = Files.newInputStream(archive);
                TarArchiveInputStream tar = new TarArchiveInputStream(new GZIPInputStream(file))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.getName().equals(member)) {
                    Files.copy(tar, target);
                    return;
                }
            }
        }
        throw new BerthException(archive.getFileName() + " does not contain " + member);
    }

    /** The checksum is a line as {@code sha256sum} prints it, with or without the file's name. */
    private void download(String url, String checksum, Path target) throws IOException, InterruptedException {
        String published = checksum.strip().split("\\s", 2)[0];
        try (InputStream content = Files.newInputStream(get(url, BodyHandlers.ofFile(target)))) {
            String actual = DigestUtils.sha256Hex(content);
            if (!actual.equalsIgnoreCase(published)) {
                throw new BerthException(url + " has the SHA-256 " + actual + ", which is not the published one");
            }
        }
    }

    private <T> T get(String url, BodyHandler<T> body) throws InterruptedException {
        try {
            HttpResponse<T> response = http.send(
                    HttpRequest.newBuilder(URI.create(url))
                            .timeout(RESPONSE_TIMEOUT)
                            .build(),
                    body);
            if (response.statusCode() != 200) {
                throw new BerthException(url + " answered with status " + response.statusCode());
            }
            return response.body();
        } catch (IOException | IllegalArgumentException e) {
            throw new BerthException("cannot download " + url + ": " + e, e);
        }
    }
}
