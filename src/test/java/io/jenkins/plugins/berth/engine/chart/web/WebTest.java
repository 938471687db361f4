package io.jenkins.plugins.berth.engine.chart.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.internal.network.ProxyRules;
import io.jenkins.plugins.berth.engine.internal.network.ProxyServer;
import io.jenkins.plugins.berth.testing.Tinyproxy;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebTest {
    private static final Map<String, String> LOGIN = Map.of(Web.AUTHORIZATION, "Bearer hunter2");

    private final WebServer server = WebServer.start().serve("/file", "content");
    private final Web web = new Web(Map.of(), Tls.DEFAULT);

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aRedirectKeepsCredentialsOnlyOnTheSameHostAndPort() {
        try (WebServer other = WebServer.start().serve("/file", "moved")) {
            server.redirect("/a", "b").redirect("/b", other.url("/file"));

            assertThat(web.get(url("/a"), LOGIN).text()).isEqualTo("moved");
            assertThat(server.authorizations()).containsExactly("Bearer hunter2", "Bearer hunter2");
            assertThat(other.authorizations()).containsExactly("");
        }
    }

    @Test
    void aPasswordInTheAddressIsUsedAndNeverShown() {
        URI url = Urls.parse("http://me:hunter2@" + server.address() + "/missing?signature=hunter2");

        assertThatThrownBy(() -> web.get(url, Map.of()).body())
                .hasMessage("cannot download " + server.url("/missing") + ": HTTP 404 (not found)");
        assertThat(server.authorizations()).containsExactly(new Credentials("me", "hunter2").basic());
        assertThatThrownBy(() -> Urls.parse("http://me:hunter2/^@" + server.address()))
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void redirectsEndAndStayOnTheWeb() {
        server.redirect("/loop", "/loop").redirect("/local", "file:///nothing");

        assertThatThrownBy(() -> web.get(url("/loop"), Map.of())).hasMessageEndingWith("more than 10 redirects");
        assertThatThrownBy(() -> web.get(url("/local"), Map.of()))
                .hasMessageContaining("is not an http:// or https:// address");
    }

    @ParameterizedTest(name = "Content-Length {0}")
    @ValueSource(longs = {0, 1L << 40})
    void anEndlessBodyIsCutOff(long length) {
        server.route("/endless", exchange -> {
            exchange.sendResponseHeaders(200, length);
            for (int i = 0; i < 100; i++) {
                exchange.getResponseBody().write(new byte[1024 * 1024]);
            }
        });

        assertThatThrownBy(() -> web.get(url("/endless"), Map.of()))
                .hasMessageEndingWith("larger than the limit of 64 MiB");
    }

    @Test
    void anInterruptCancelsADownload() {
        Thread client = Thread.currentThread();
        CompletableFuture<Void> cancelled = new CompletableFuture<>();
        server.route("/stuck", exchange -> {
            client.interrupt();
            cancelled.join();
        });
        try {
            assertThatThrownBy(() -> web.get(url("/stuck"), Map.of())).isInstanceOf(CancelledException.class);
        } finally {
            cancelled.complete(null);
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aProxyGetsTheRequestAndItsOwnLogin() {
        // A name under .localhost is this machine, yet is not exempt from proxies as "localhost" is.
        String target = "http://charts.localhost:" + server.port() + "/file";
        Web proxied = new Web(Map.of("http_proxy", "http://me:pw@" + server.address()), Tls.DEFAULT);

        assertThat(proxied.get(Urls.parse(target), Map.of()).text()).isEqualTo("content");
        assertThat(server.targets()).containsExactly(target);
        assertThat(server.seen().get(0).headers())
                .containsEntry("proxy-authorization", new Credentials("me", "pw").basic());
    }

    @Test
    void aRealProxyCarriesADownload(@TempDir Path directory) throws IOException {
        String target = "http://" + Tinyproxy.PROXIED_HOST + ":" + server.port() + "/file";
        try (Tinyproxy proxy = new Tinyproxy(directory)) {
            Web proxied = new Web(Map.of("HTTP_PROXY", proxy.url()), Tls.DEFAULT);

            assertThat(proxied.get(Urls.parse(target), Map.of()).text()).isEqualTo("content");
            assertThat(proxy.log()).contains("GET " + target);
        }
    }

    @ParameterizedTest
    @CsvSource({"408, 200", "429, 200", "500, 200", "503, 200", "404, 404", "501, 501"})
    void aBusyServerIsAskedAgain(int first, int last) {
        server.route(
                "/busy",
                exchange -> WebServer.answer(exchange, server.seen().size() % 2 == 1 ? first : 200, new byte[0]));

        assertThat(web.upload("PUT", url("/busy"), Map.of(), new byte[1]).status())
                .isEqualTo(last);
    }

    @Test
    void aServerThatAsksForALongPauseIsNotWaitedFor() {
        server.answer("/limited", 429, "Retry-After", "21600");

        assertThatThrownBy(() -> web.get(url("/limited"), Map.of()).body()).hasMessageEndingWith("(too many requests)");
        assertThat(server.seen()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "proxy, http://proxy:80, ''",
        "my_proxy:3128, http://my_proxy:3128, ''",
        "https://me:p%3Aw@x@proxy/, https://proxy:443, me:p:w@x",
        "http://me:123@proxy, http://proxy:80, me:123",
        "socks5://[::1], socks5://[::1]:1080, ''"
    })
    void aProxysAddressIsReadAsGoReadsIt(String text, String shown, String login) {
        ProxyServer proxy = ProxyServer.parse(text, "HTTPS_PROXY");

        assertThat(proxy).hasToString(shown);
        assertThat(proxy.login()).isEqualTo(login);
    }

    @ParameterizedTest(name = "{0} with NO_PROXY={1}: proxied {2}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            https://a.example      | ''                    | true
            http://a.example       | ''                    | false
            https://localhost      | ''                    | false
            https://127.0.0.2      | ''                    | false
            https://a.example      | *                     | false
            https://b.A.example    | x, a.example          | false
            https://ba.example     | a.example             | true
            https://a.example      | .a.example            | true
            https://b.a.example    | *.a.example           | false
            https://a.example      | a.example:443         | false
            https://a.example:8443 | a.example:443         | true
            https://192.0.2.7      | 192.0.2.0/29          | false
            https://192.0.2.8      | 192.0.2.0/29          | true
            https://[2001:db8::1]  | 2001:db8::/32         | false
            https://[2001:db8::1]  | 2001:db8:0::1         | false
            """)
    void theEnvironmentChoosesTheProxy(String url, String exceptions, boolean proxied) {
        assertThat(ProxyRules.of(Urls.parse(url), Map.of("HTTPS_PROXY", "localhost:3128", "NO_PROXY", exceptions))
                        .isPresent())
                .isEqualTo(proxied);
    }

    private URI url(String path) {
        return Urls.parse(server.url(path));
    }
}
