package io.jenkins.plugins.berth.engine.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.cluster.internal.http.Request;
import io.jenkins.plugins.berth.engine.cluster.internal.http.SecretRedaction;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Changes objects, and works out whether a write whose answer was lost has happened. */
final class Writes {
    private static final String JSON = "application/json";

    private final Cluster cluster;

    Writes(Cluster cluster) {
        this.cluster = cluster;
    }

    Map<String, Object> create(Map<String, ?> object, WriteOptions options) {
        ObjectRef ref = ObjectRef.of(object);
        String path = options.pathSuffix().isEmpty() ? cluster.collectionPathOf(ref) : cluster.pathOf(ref);
        Request request = request(
                        new Request("POST", path + options.pathSuffix(), "create " + ref), ref, object, options)
                .json(JSON, object);
        if (ref.name().isEmpty()) {
            // The server makes up the name, so a second attempt would make a second object.
            request.notRepeatable();
        }
        try {
            return cluster.calls().object(request);
        } catch (ApiException e) {
            return landed(request, e, ref, live -> contains(live, content(object)));
        }
    }

    Map<String, Object> update(Map<String, ?> object, WriteOptions options) {
        ObjectRef ref = ObjectRef.of(object);
        Request request =
                request(at("PUT", ref, options, "update"), ref, object, options).json(JSON, object);
        try {
            return cluster.calls().object(request);
        } catch (ApiException e) {
            // In both directions, since the update may have been to remove something.
            return landed(request, e, ref, live -> contains(live, content(object)) && contains(object, content(live)));
        }
    }

    Map<String, Object> patch(ObjectRef ref, Patch patch, WriteOptions options) {
        Request request = request(at("PATCH", ref, options, "patch"), ref, patch.body(), options)
                .json(patch.contentType(), patch.body());
        return cluster.calls().object(patch.isRepeatable() ? request : request.notRepeatable());
    }

    Map<String, Object> apply(Map<String, ?> object, WriteOptions options) {
        ObjectRef ref = ObjectRef.of(object);
        return cluster.calls()
                .object(request(at("PATCH", ref, options, "apply"), ref, object, options)
                        .parameter("force", options.parameters().getOrDefault("force", ""))
                        .json("application/apply-patch+yaml", object));
    }

    boolean delete(ObjectRef ref, DeleteOptions options) {
        Request request = new Request("DELETE", cluster.pathOf(ref), "delete " + ref).json(JSON, options.body());
        try {
            cluster.calls().object(request);
            return true;
        } catch (ApiException e) {
            if (e.isNotFound()) {
                return request.mayHaveLanded();
            }
            throw e;
        }
    }

    private Request at(String method, ObjectRef ref, WriteOptions options, String verb) {
        return new Request(method, cluster.pathOf(ref) + options.pathSuffix(), verb + " " + ref);
    }

    private static Request request(Request request, ObjectRef ref, Object sent, WriteOptions options) {
        options.parameters().forEach((name, value) -> request.parameter(name, name.equals("force") ? "" : value));
        return ref.kind().equals("Secret") ? request.redactedBy(new SecretRedaction(sent)) : request;
    }

    /** A retry conflicts with its own first attempt, if that landed. */
    private Map<String, Object> landed(
            Request request, ApiException refusal, ObjectRef ref, Predicate<Map<String, Object>> isOurs) {
        if (refusal.code() != 409 || !request.mayHaveLanded()) {
            throw refusal;
        }
        return cluster.get(ref).filter(isOurs).orElseThrow(() -> refusal);
    }

    /** What the writer decides, as opposed to what the server adds. */
    private static Map<String, Object> content(Map<String, ?> object) {
        Map<String, Object> content = new HashMap<>(object);
        content.put(
                "metadata",
                Map.of(
                        "labels", Tree.of(object, "metadata", "labels").map(),
                        "annotations",
                                Tree.of(object, "metadata", "annotations").map(),
                        "finalizers", Tree.of(object, "metadata", "finalizers").list()));
        if (content.remove("stringData") instanceof Map<?, ?> texts) {
            Map<Object, Object> data = new HashMap<>(Tree.of(object, "data").map());
            texts.forEach((key, text) -> data.put(
                    key, Base64.getEncoder().encodeToString(String.valueOf(text).getBytes(UTF_8))));
            content.put("data", data);
        }
        return content;
    }

    /** The server adds defaults, and leaves out what is empty. */
    private static boolean contains(@Nullable Object whole, @Nullable Object part) {
        if (part instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .allMatch(entry -> contains(
                            Tree.of(whole, String.valueOf(entry.getKey())).value(), entry.getValue()));
        }
        if (part instanceof List<?> wanted) {
            List<Object> found = Tree.of(whole).list();
            return found.size() >= wanted.size()
                    && IntStream.range(0, wanted.size()).allMatch(i -> contains(found.get(i), wanted.get(i)));
        }
        if (part instanceof Number wanted && whole instanceof Number found) {
            return Double.compare(wanted.doubleValue(), found.doubleValue()) == 0;
        }
        return part == null || part.equals(whole) || (whole == null && (part.equals("") || part.equals(false)));
    }
}
