package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.chart.web.Web;
import io.jenkins.plugins.berth.engine.chart.web.WebResponse;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.net.URI;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Requests to a registry, which answer its challenge with a password or a token. */
final class RegistrySession {
    /** The user name that marks a password as an identity token, in Docker's credential helpers. */
    static final String IDENTITY_TOKEN = "<token>";

    private static final Pattern PARAMETER = Pattern.compile("(\\w+)=(?:\"([^\"]*)\"|([^,\\s]*))");

    private final URI base;
    private final String scope;
    private final Web web;
    private final Supplier<Optional<Credentials>> login;
    private String authorization = "";

    private RegistrySession(URI base, String scope, Web web, Supplier<Optional<Credentials>> login) {
        this.base = base;
        this.scope = scope;
        this.web = web;
        this.login = login;
    }

    /**
     * @param actions {@code pull}, or {@code pull,push}
     * @param login is looked up only if the registry asks for one
     */
    static RegistrySession ofRepository(
            URI registry, String repository, String actions, Web web, Supplier<Optional<Credentials>> login) {
        return new RegistrySession(
                registry.resolve("v2/" + repository + "/"), "repository:" + repository + ":" + actions, web, login);
    }

    /** A session that can only try a login. */
    static RegistrySession ofLogin(URI registry, Web web, Credentials login) {
        return new RegistrySession(registry.resolve("v2/"), "", web, () -> Optional.of(login));
    }

    WebResponse get(String link, String accept) {
        URI url = Urls.resolve(base, link);
        return authorized(() -> web.get(url, headers(url, "Accept", accept)));
    }

    /** Fails unless the registry accepts it. */
    WebResponse upload(String method, String link, String type, byte[] content) {
        URI url = Urls.resolve(base, link);
        return authorized(() -> web.upload(method, url, headers(url, "Content-Type", type), content))
                .accepted();
    }

    private WebResponse authorized(Supplier<WebResponse> request) {
        WebResponse response = request.get();
        // A challenge from the target of a redirect is not the registry's, and is not answered.
        if (response.status() != 401 || !Urls.sameOrigin(base, response.url())) {
            return response;
        }
        String challenge = response.header("WWW-Authenticate");
        authorization = challenge.regionMatches(true, 0, "Bearer ", 0, 7)
                ? "Bearer " + token(challenge)
                : login.get().map(Credentials::basic).orElse("");
        return authorization.isEmpty() ? response : request.get();
    }

    private Map<String, String> headers(URI url, String name, String value) {
        boolean authorized = !authorization.isEmpty() && Urls.sameOrigin(base, url);
        return authorized ? Map.of(name, value, Web.AUTHORIZATION, authorization) : Map.of(name, value);
    }

    private String token(String challenge) {
        Map<String, String> parameters = new HashMap<>();
        for (Matcher parameter = PARAMETER.matcher(challenge); parameter.find(); ) {
            parameters.put(
                    parameter.group(1).toLowerCase(Locale.ROOT),
                    Objects.requireNonNullElse(parameter.group(2), parameter.group(3)));
        }
        URI realm = Urls.resolve(base, parameters.getOrDefault("realm", ""));
        if (Urls.isHttps(base) && !Urls.isHttps(realm)) {
            throw new BerthException(base.getHost() + " names a token service without TLS: " + Urls.shown(realm));
        }
        String query = "service=" + encoded(parameters.getOrDefault("service", ""))
                + (scope.isEmpty() ? "" : "&scope=" + encoded(scope));
        Optional<Credentials> credentials = login.get();
        WebResponse response;
        if (credentials.isPresent() && credentials.get().username().equals(IDENTITY_TOKEN)) {
            response = web.post(
                    realm,
                    query + "&client_id=berth&grant_type=refresh_token&refresh_token="
                            + encoded(credentials.get().password()));
        } else {
            response = web.get(
                    Urls.parse(realm + (realm.getRawQuery() == null ? "?" : "&") + query),
                    credentials
                            .map(known -> Map.of(Web.AUTHORIZATION, known.basic()))
                            .orElse(Map.of()));
        }
        Tree answer = Tree.of(Json.readMap(response.text(), Urls.shown(realm)));
        return answer.at("token")
                .nonEmptyString()
                .or(answer.at("access_token")::nonEmptyString)
                .orElseThrow(() -> new BerthException(Urls.shown(realm) + " gave no token"));
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
