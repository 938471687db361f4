package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;

/** Single requests to the operator's servers, whose certificates it makes up at each start. */
public final class Http {
    private Http() {}

    public static HttpResponse<String> get(String url, String token) {
        return send("GET", url, token, null);
    }

    static HttpResponse<String> send(String method, String url, String token, String json) {
        Config config = Config.empty();
        config.setMasterUrl(url);
        config.setTrustCerts(true);
        config.setHttp2Disable(true);
        config.setRequestRetryBackoffLimit(0);
        try (HttpClient client = HttpClientUtils.createHttpClient(config)) {
            HttpRequest.Builder request =
                    client.newHttpRequestBuilder().uri(url).method(method, "application/json", json);
            if (!token.isEmpty()) {
                request.header("Authorization", "Bearer " + token);
            }
            return client.sendAsync(request.build(), String.class).join();
        }
    }
}
