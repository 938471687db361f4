package io.jenkins.plugins.berth.cli.operator.internal.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ApiPath;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Caches;
import io.jenkins.plugins.berth.cli.operator.internal.cache.RunGrant;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ServedKind;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ServedKinds;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;

/** What the proxy does with a run's request: answer from the cache, add the owner, start a watch, or just pass it on. */
public final class ProxyRules {
    private final KubernetesClient client;
    private final Upstream upstream;
    private final ServedKinds kinds;
    private final Caches caches;
    private final boolean injectOwner;

    public ProxyRules(KubernetesClient client, ServedKinds kinds, Caches caches, boolean injectOwner) {
        this.client = client;
        this.upstream = new Upstream(client);
        this.kinds = kinds;
        this.caches = caches;
        this.injectOwner = injectOwner;
    }

    void serve(RunGrant run, HttpServerRequest request, byte[] body) throws InterruptedException, ExecutionException {
        if (request.headers().contains("Upgrade")) {
            upstream.relayWebSocket(request);
            return;
        }
        boolean reading = request.method().equals(HttpMethod.GET);
        if (reading && (isOn(request, "watch") || isOn(request, "follow"))) {
            upstream.stream(request);
            return;
        }
        ApiPath path = ApiPath.of(request.path()).orElse(null);
        if (path != null && !reading) {
            run.written().add(path.collection());
        }
        ServedKind kind = path == null || !path.subresource().isEmpty()
                ? null
                : kinds.at(path).orElse(null);
        if (path == null || kind == null || !kind.watchable()) {
            Upstream.answer(request.response(), upstream.send(request, body));
            return;
        }
        boolean oneObject = !reading || !path.name().isEmpty();
        Optional<String> cached = reading ? fromCache(run, request, kind, path) : Optional.empty();
        if (cached.isPresent()) {
            if (oneObject) {
                follow(run, kind, cached.get());
            }
            request.response()
                    .putHeader("Content-Type", "application/json")
                    .putHeader("X-Cache", "HIT")
                    .end(cached.get());
            return;
        }
        HttpResponse<byte[]> answer =
                upstream.send(request, isToBeOwned(run, request) ? owned(run, request, kind, path, body) : body);
        if (!reading
                && kind.kind().qualifiedName().equals("Secret")
                && List.of(400, 422, 500).contains(answer.code())) {
            refuseWithoutData(request, answer);
            return;
        }
        boolean stillThere =
                !request.method().equals(HttpMethod.DELETE) && !request.params().contains("dryRun");
        if (answer.isSuccessful()
                && oneObject
                && stillThere
                && answer.headers("Content-Type").contains("application/json")) {
            follow(run, kind, new String(answer.body(), UTF_8));
        }
        Upstream.answer(request.response(), answer);
    }

    private Optional<String> fromCache(RunGrant run, HttpServerRequest request, ServedKind kind, ApiPath path) {
        String accepted = Objects.requireNonNullElse(request.getHeader("Accept"), "*/*");
        boolean plain = request.params().entries().stream()
                        .allMatch(parameter -> parameter.getValue().isEmpty())
                && List.of("application/json", "*/*").contains(accepted.split(",")[0].strip());
        if (!plain
                || run.written().contains(path.collection())
                || run.watch().blacklist().contains(kind.kind())) {
            return Optional.empty();
        }
        return caches.read(kind.kind(), path).map(client.getKubernetesSerialization()::asJson);
    }

    /** Reads count too: after a restart, a playbook that finds everything in order writes nothing. */
    private void follow(RunGrant run, ServedKind kind, String answer) {
        Map<String, Object> object = Json.readMap(answer, "the API server's answer");
        if (run.owner().owns(object)) {
            caches.watchDependent(run, kind, object);
        }
    }

    /**
     * What a run POSTs is owned, as with ansible-operator, and stays so when a later run replaces it. Roles rely on
     * server-side apply for what must outlive the resource, such as a volume claim.
     */
    private boolean isToBeOwned(RunGrant run, HttpServerRequest request)
            throws InterruptedException, ExecutionException {
        String type = contentType(request);
        if (!injectOwner || !(type.contains("json") || type.contains("yaml"))) {
            return false;
        }
        if (request.method().equals(HttpMethod.POST)) {
            return true;
        }
        if (!request.method().equals(HttpMethod.PUT)) {
            return false;
        }
        HttpResponse<byte[]> present = upstream.get(request.path());
        return present.isSuccessful()
                && run.owner().owns(Json.readMap(new String(present.body(), UTF_8), request.path()));
    }

    private static byte[] owned(RunGrant run, HttpServerRequest request, ServedKind kind, ApiPath path, byte[] body) {
        String text = new String(body, UTF_8);
        // Not every JSON text is YAML 1.1, and clients send JSON under either type.
        Map<String, Object> object =
                text.stripLeading().startsWith("{\"") || contentType(request).contains("json")
                        ? Json.readMap(text, "the request")
                        : Yaml.readMap(text, "the request");
        return Json.write(run.owner().mark(object, kind.namespaced() ? path.namespace() : ""))
                .getBytes(UTF_8);
    }

    /** The server quotes what it cannot take, and the task's message goes on to the log and the resource's status. */
    private static void refuseWithoutData(HttpServerRequest request, HttpResponse<byte[]> answer) {
        boolean json = answer.headers("Content-Type").contains("application/json");
        Tree status = Tree.of(json ? Json.readMap(new String(answer.body(), UTF_8), "the API server's answer") : null);
        String causes = status.at("details", "causes").items().stream()
                .map(cause -> "; " + cause.at("field").string() + ": "
                        + cause.at("reason").string())
                .collect(Collectors.joining());
        String message = "the API server refused the Secret, in words that may quote its data" + causes;
        ApiProxy.refuse(request, answer.code(), status.at("reason").string(), message);
    }

    private static String contentType(HttpServerRequest request) {
        return Objects.requireNonNullElse(request.getHeader("Content-Type"), "application/json");
    }

    private static boolean isOn(HttpServerRequest request, String parameter) {
        String value = request.getParam(parameter, "false");
        return !value.equalsIgnoreCase("false") && !value.equals("0");
    }
}
