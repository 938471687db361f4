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

/** Requests to one repository of a registry, which answer its challenge with a password or a token. */
final class RegistrySession {
    /** The user name that marks a password as an identity token, in Docker's credential helpers. */
    static final String IDENTITY_TOKEN = "<token>";

    private static final Pattern PARAMETER = Pattern.compile("(\\w+)=(?:\"([^\"]*)\"|([^,\\s]*))");

    private final URI base;
    private final String repository;
    private final Web web;
    private final Supplier<Optional<Credentials>> login;
    private String authorization = "";

    /** The login is looked up only if the registry asks for one. */
    RegistrySession(URI registry, String repository, Web web, Supplier<Optional<Credentials>> login) {
        this.base = registry.resolve("v2/" + repository + "/");
        this.repository = repository;
        this.web = web;
        this.login = login;
    }

    WebResponse get(String link, String accept) {
        URI url = Urls.resolve(base, link);
        WebResponse response = send(url, accept);
        // A challenge from the target of a redirect is not the registry's, and is not answered.
        if (response.status() != 401 || !Urls.sameOrigin(base, response.url())) {
            return response;
        }
        String challenge = response.header("WWW-Authenticate");
        authorization = challenge.regionMatches(true, 0, "Bearer ", 0, 7)
                ? "Bearer " + token(challenge)
                : login.get().map(Credentials::basic).orElse("");
        return authorization.isEmpty() ? response : send(url, accept);
    }

    private WebResponse send(URI url, String accept) {
        boolean authorized = !authorization.isEmpty() && Urls.sameOrigin(base, url);
        return web.get(
                url,
                authorized ? Map.of("Accept", accept, Web.AUTHORIZATION, authorization) : Map.of("Accept", accept));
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
        String query = "service=" + encoded(parameters.getOrDefault("service", "")) + "&scope="
                + encoded("repository:" + repository + ":pull");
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
