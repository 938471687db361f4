package io.jenkins.plugins.berth.engine.cluster.internal.http;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.ApiResource;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.internal.network.HttpAnswer;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The requests that list and watch what one query selects. */
public record QueryRequests(RetryingCalls calls, ApiResource resource, Query query) {
    private static final String PAGE_SIZE = "2500";

    public record Snapshot(List<Map<String, Object>> objects, String resourceVersion) {}

    public Snapshot snapshot() {
        try {
            return readSnapshot();
        } catch (ApiException e) {
            if (e.code() != 410) {
                throw e;
            }
            // The server no longer has the state that the first page came from.
            return readSnapshot();
        }
    }

    public void forEach(Consumer<Map<String, Object>> consumer) {
        Tree page = new Tree(null);
        do {
            // A page that breaks off is asked for again.
            Set<ObjectRef> passed = new HashSet<>();
            page = pageAfter(page, () -> {}, object -> {
                if (passed.add(ObjectRef.of(object))) {
                    consumer.accept(object);
                }
            });
        } while (hasMore(page));
    }

    private Snapshot readSnapshot() {
        List<Map<String, Object>> objects = new ArrayList<>();
        Tree page = new Tree(null);
        do {
            int before = objects.size();
            page = pageAfter(page, () -> objects.subList(before, objects.size()).clear(), objects::add);
        } while (hasMore(page));
        return new Snapshot(objects, page.at("resourceVersion").string());
    }

    private static boolean hasMore(Tree page) {
        return page.at("continue").nonEmptyString().isPresent();
    }

    private Tree pageAfter(Tree previous, Runnable beforeEachAttempt, Consumer<Map<String, Object>> consumer) {
        Request request = request("list", "PartialObjectMetadataList")
                .parameter("limit", PAGE_SIZE)
                .parameter("continue", previous.at("continue").string());
        if (query.freshness() == Query.Freshness.CACHED && !previous.exists()) {
            request.parameter("resourceVersion", "0");
        }
        if (query.detail() == Query.Detail.METADATA) {
            // Metadata shrinks to a tenth; a Secret's content hardly repays the server's effort.
            request.header("Accept-Encoding", "gzip");
        }
        return calls.read(request, response -> {
            beforeEachAttempt.run();
            try (InputStream json = response.decompressed()) {
                Tree page = ListPage.read(json, item -> consumer.accept(typed(item)));
                // Reading past the compressed data lets the connection be used again.
                response.transferTo(OutputStream.nullOutputStream());
                return page;
            }
        });
    }

    /** The server ends the stream after {@code length}, so a longer silence means a dead connection. */
    HttpAnswer watchFrom(String resourceVersion, Duration length) {
        Request request = request("watch", "PartialObjectMetadata")
                .parameter("watch", "true")
                .parameter("allowWatchBookmarks", "true")
                .parameter("resourceVersion", resourceVersion)
                .parameter("timeoutSeconds", String.valueOf(length.toSeconds()));
        return calls.stream(request, length.plusSeconds(5));
    }

    /** Items of a list come without their type, and metadata comes with a type of its own. */
    Map<String, Object> typed(Map<String, Object> item) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("apiVersion", resource.apiVersion());
        object.put("kind", resource.kind());
        item.forEach(object::putIfAbsent);
        return object;
    }

    private Request request(String verb, String metadataKind) {
        Request request = new Request("GET", ApiPaths.ofCollection(resource, query.namespace()), verb + " " + query)
                .parameter("labelSelector", query.labels())
                .parameter("fieldSelector", query.fields());
        return query.detail() == Query.Detail.WHOLE
                ? request
                : request.header(
                        "Accept", "application/json;as=" + metadataKind + ";g=meta.k8s.io;v=v1,application/json");
    }
}
