package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.ChartOrigin;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Charts that the real Helm pushed to the real registry. */
class OciRegistryTest {
    private static final Map<String, String> DIGESTS = new HashMap<>();

    @TempDir
    static Path shared;

    private static DockerRegistry open;
    private static Identity identity;

    @TempDir
    Path home;

    @BeforeAll
    static void push() throws Exception {
        open = DockerRegistry.start(shared, Map.of(), Map.of());
        identity = Identity.in(shared);
        for (String version : List.of("1.0.0", "1.1.0+build.5", "2.0.0-rc.1")) {
            Path archive = Files.write(shared.resolve(version + ".tgz"), Published.archive("db", version));
            Outcome pushed = Program.HELM.run(
                    "push",
                    archive,
                    "oci://" + open.address() + "/team",
                    "--plain-http",
                    "--registry-config",
                    shared.resolve("none.json"));
            DIGESTS.put(version, (pushed.succeeded() + pushed.err()).replaceFirst("(?s).*Digest: (\\S+).*", "$1"));
        }
    }

    @AfterAll
    static void stop() {
        if (open != null) {
            open.close();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "db, '', 1.1.0+build.5",
        "db, 1.0.0, 1.0.0",
        "db, 1.1.0, 1.1.0+build.5",
        "db, <1.1, 1.0.0",
        "db, 1.1.0+build.5, 1.1.0+build.5",
        "db:2.0.0-rc.1, '', 2.0.0-rc.1",
        "db, >0.0.0-0, 2.0.0-rc.1"
    })
    void tagsAndRangesChooseTheVersion(String reference, String range, String version) {
        assertThat(plain(open.chart(reference).version(range)).metadata().version())
                .isEqualTo(version);
    }

    @Test
    void aDigestPinsTheChartAndMustAgreeWithTheTag() {
        String digest = DIGESTS.get("1.0.0");

        assertThat(plain(open.chart("db@" + digest))).hasToString("db-1.0.0");
        assertThat(plain(open.chart("db:1.0.0@" + digest))).hasToString("db-1.0.0");
        assertThatThrownBy(() -> plain(open.chart("db:2.0.0-rc.1@" + digest))).hasMessageEndingWith(", not " + digest);
    }

    @Test
    void whatIsMissingOrContradictoryIsNamed() {
        assertThatThrownBy(() -> plain(open.chart("shop")))
                .hasMessage("there is no chart at oci://" + open.address() + "/team/shop");
        assertThatThrownBy(() -> plain(open.chart("db:3.0.0"))).hasMessageContaining("/team/db:3.0.0; ");
        assertThatThrownBy(() -> plain(open.chart("db:1.0.0").version("2.0.0")))
                .hasMessageEndingWith("contradicts the version 2.0.0");
        assertThatThrownBy(() -> plain(open.chart("DB"))).hasMessageEndingWith("in lower case");
        assertThatThrownBy(() -> Published.load(open.chart("db"), home)).hasMessageContaining("--plain-http");
    }

    @Test
    void aDependencyAndAnIndexMayPointIntoARegistry() {
        String repository = "oci://" + open.address() + "/team";
        ChartFiles.named("shop")
                .metadata("dependencies: [{name: db, version: ~1.0, repository: '" + repository + "'}]")
                .writeIn(home);
        assertThat(plain(ChartRequest.builder("shop")).subcharts()).hasToString("[db-1.0.0]");

        try (WebServer index = WebServer.start()) {
            index.serve("/index.yaml", "entries: {db: [{version: 1.0.0, urls: ['" + repository + "/db:1.0.0']}]}");
            assertThat(plain(ChartRequest.builder("db").repository(index.url(""))))
                    .hasToString("db-1.0.0");
        }
    }

    @Test
    void aVersionThatIsNotThereNamesThoseThatAre() {
        assertThatThrownBy(() -> plain(open.chart("db:1.1.0")))
                .hasMessageEndingWith("db:1.1.0; did you mean 1.1.0+build.5?");
        assertThatThrownBy(() -> plain(open.chart("db").version("1.1.0+build.6")))
                .hasMessageContaining("1.1.0+build.5");
        assertThatThrownBy(() -> plain(open.chart("db").version("3.0.0")))
                .hasMessageEndingWith("the newest are 2.0.0-rc.1, 1.1.0+build.5, 1.0.0");
    }

    @Test
    void aChartKnowsTheManifestThatItCameFrom() {
        assertThat(plain(open.chart("db").version("<1.1")).origin())
                .isEqualTo(new ChartOrigin("oci://" + open.address() + "/team/db:1.0.0", DIGESTS.get("1.0.0")));
    }

    @Test
    void aPasswordComesFromTheRequestHelmsLoginOrAHelper() throws IOException {
        Path users = Files.writeString(
                home.resolve("htpasswd"), "me:" + OpenBSDBCrypt.generate("hunter2".toCharArray(), new byte[16], 4));
        try (DockerRegistry registry = DockerRegistry.start(
                shared, Map.of(), Map.of("htpasswd", Map.of("realm", "test", "path", users.toString())))) {
            assertThat(plain(registry.chart("db:1.0.0").credentials("me", "hunter2")))
                    .hasToString("db-1.0.0");
            assertThatThrownBy(() -> plain(registry.chart("db:1.0.0")))
                    .hasMessageEndingWith("(credentials are missing or wrong)");

            Path logins = Files.writeString(
                    Files.createDirectory(home.resolve("registry")).resolve("config.json"),
                    "{\"auths\": {\"other.example\": {}}}");
            Program.HELM
                    .run(
                            "registry",
                            "login",
                            registry.address(),
                            "--plain-http",
                            "-u",
                            "me",
                            "-p",
                            "hunter2",
                            "--registry-config",
                            logins)
                    .succeeded();
            assertThat(plain(registry.chart("db:1.0.0"))).hasToString("db-1.0.0");
            assertThatThrownBy(() -> plain(registry.chart("db:1.0.0").credentials("me", "wrong")))
                    .hasMessageContaining("HTTP 401");

            Files.writeString(logins, "{\"credsStore\": \"test\"}");
            assertThatThrownBy(() -> plain(registry.chart("db:1.0.0")))
                    .hasMessageEndingWith("docker-credential-test, which is not on PATH");
            Path helper = Files.writeString(
                    home.resolve("docker-credential-test"),
                    "#!/bin/sh\nread host; [ $host = " + registry.address()
                            + " ] && echo '{\"Username\": \"me\", \"Secret\": \"hunter2\"}'");
            assertThat(helper.toFile().setExecutable(true)).isTrue();
            assertThat(plain(registry.chart("db:1.0.0"))).hasToString("db-1.0.0");

            Files.writeString(helper, "#!/bin/sh\necho the SSO session has expired; exit 1");
            assertThatThrownBy(() -> plain(registry.chart("db:1.0.0")))
                    .hasMessageEndingWith(": the SSO session has expired");
            Files.writeString(helper, "#!/bin/sh\necho credentials not found in native keychain; exit 1");
            assertThatThrownBy(() -> plain(registry.chart("db:1.0.0"))).hasMessageContaining("HTTP 401");
        }
    }

    @Test
    void aPasswordOrAnIdentityTokenIsTradedForAToken() throws IOException {
        String certificate = identity.certificateFile().toString();
        try (WebServer issuer = WebServer.start().route("/token", OciRegistryTest::issueToken);
                DockerRegistry registry = DockerRegistry.start(
                        shared,
                        Map.of(),
                        Map.of(
                                "token",
                                Map.of(
                                        "realm",
                                        issuer.url("/token"),
                                        "service",
                                        "charts",
                                        "issuer",
                                        "test",
                                        "rootcertbundle",
                                        certificate)))) {
            assertThat(plain(registry.chart("db").version("~1.0").credentials("me", "hunter2")))
                    .hasToString("db-1.0.0");
            assertThat(issuer.targets()).containsExactly("/token?service=charts&scope=repository%3Ateam%2Fdb%3Apull");
            assertThatThrownBy(() -> plain(registry.chart("db")))
                    .hasMessageEndingWith("/token: HTTP 401 (credentials are missing or wrong)");

            Files.writeString(
                    home.resolve("logins.json"),
                    Json.write(Map.of("auths", Map.of(registry.address(), Map.of("identitytoken", "hunter2")))));
            assertThat(plain(registry.chart("db:1.0.0").registryConfig("logins.json")))
                    .hasToString("db-1.0.0");

            ChartRequest.Builder team = ChartRequest.builder("oci://" + registry.address() + "/team")
                    .plainHttp(true)
                    .credentials("me", "hunter2");
            assertThat(new ChartPublisher(team.build(), home, Map.of(), ProgramRunner.refusing("none is needed"))
                            .publish(ChartPackage.of(ChartFiles.named("new").load()), ChartPublisher.IfDifferent.REFUSE)
                            .uploaded())
                    .isTrue();
        }
    }

    @Test
    void tlsNeedsTheAuthorityOrLeaveToSkipItAndTheClientsCertificate() throws IOException {
        String certificate = identity.certificateFile().toString();
        String key = identity.keyFile().toString();
        try (DockerRegistry registry = DockerRegistry.start(
                shared, Map.of("certificate", certificate, "key", key, "clientcas", List.of(certificate)), Map.of())) {
            Supplier<ChartRequest.Builder> identified =
                    () -> registry.chart("db:1.0.0").clientCertificate(certificate, key);

            assertThat(Published.load(identified.get().caFile(certificate), home))
                    .hasToString("db-1.0.0");
            assertThat(Published.load(identified.get().insecureSkipTlsVerify(true), home))
                    .hasToString("db-1.0.0");
            assertThatThrownBy(() -> Published.load(identified.get(), home))
                    .hasMessageContaining("certificate is not trusted");
            assertThatThrownBy(() -> Published.load(identified.get().caFile(key), home))
                    .hasMessageEndingWith("holds no PEM certificate");
            assertThatThrownBy(() -> Published.load(registry.chart("db").caFile(certificate), home))
                    .hasMessageStartingWith("cannot download");
        }
    }

    @Test
    void tagsArePagedAndAStoreBehindARedirectGetsNoCredentials() {
        try (WebServer front = WebServer.start();
                WebServer store = WebServer.start()) {
            front.route("/v2/db/tags/list", exchange -> {
                boolean first = exchange.getRequestURI().getQuery() == null;
                exchange.getResponseHeaders().add("Link", first ? "</v2/db/tags/list?last=a>; rel=\"next\"" : "");
                WebServer.answer(
                        exchange,
                        200,
                        Json.write(Map.of("tags", List.of(first ? "1.0.0" : "1.1.0")))
                                .getBytes(UTF_8));
            });
            front.redirect("/v2/db/manifests/1.1.0", store.url("/manifest"));
            store.answer("/manifest", 401, "WWW-Authenticate", "Bearer realm=\"" + store.url("/token") + "\"");

            assertThatThrownBy(() -> plain(ChartRequest.builder("oci://" + front.address() + "/db")
                            .credentials("me", "hunter2")))
                    .hasMessageContaining("HTTP 401");
            assertThat(store.authorizations()).containsExactly("");
        }
    }

    private static void issueToken(HttpExchange exchange) throws IOException {
        boolean known = new Credentials("me", "hunter2")
                        .basic()
                        .equals(exchange.getRequestHeaders().getFirst("Authorization"))
                || new String(exchange.getRequestBody().readAllBytes(), UTF_8).endsWith("&refresh_token=hunter2");
        boolean pushing = String.valueOf(exchange.getRequestURI().getQuery()).endsWith("team/new:pull,push");
        Map<String, Object> access = Map.of(
                "type",
                "repository",
                "name",
                pushing ? "team/new" : "team/db",
                "actions",
                pushing ? List.of("pull", "push") : List.of("pull"));
        String token = identity.token(Map.of(
                "iss",
                "test",
                "aud",
                "charts",
                "exp",
                Instant.now().getEpochSecond() + 3600,
                "access",
                List.of(access)));
        WebServer.answer(
                exchange,
                known ? 200 : 401,
                Json.write(known ? Map.of("token", token) : Map.of()).getBytes(UTF_8));
    }

    private Chart plain(ChartRequest.Builder request) {
        return Published.load(request.plainHttp(true), home);
    }
}
