package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The requests that list and watch what one query selects. */
record Listing(Calls calls, ApiResource resource, Query query) {
    /** Objects of these kinds may have over a megabyte each, and a page is read into memory whole. */
    private static final Set<String> BULKY_KINDS = Set.of("Secret", "ConfigMap", "CustomResourceDefinition");

    record Snapshot(List<Map<String, Object>> objects, String resourceVersion) {}

    Snapshot snapshot() {
        List<Map<String, Object>> objects = new ArrayList<>();
        try {
            return new Snapshot(objects, forEach(objects::add));
        } catch (ApiException e) {
            if (e.code() != 410) {
                throw e;
            }
            // The server no longer has the state that the first page came from.
            objects.clear();
            return new Snapshot(objects, forEach(objects::add));
        }
    }

    /** Returns the resource version from which a watch carries on. */
    String forEach(Consumer<Map<String, Object>> consumer) {
        String next = "";
        while (true) {
            Map<String, Object> page = calls.object(request("list", "PartialObjectMetadataList")
                    .parameter("limit", String.valueOf(pageSize()))
                    .parameter("continue", next));
            Tree.of(page, "items").items().forEach(item -> consumer.accept(typed(item.map())));
            next = Tree.of(page, "metadata", "continue").string();
            if (next.isEmpty()) {
                return Tree.of(page, "metadata", "resourceVersion").string();
            }
        }
    }

    /** The server ends the stream after {@code length}, so a longer silence means a dead connection. */
    Response watchFrom(String resourceVersion, Duration length) {
        Request request = request("watch", "PartialObjectMetadata")
                .parameter("watch", "true")
                .parameter("allowWatchBookmarks", "true")
                .parameter("resourceVersion", resourceVersion)
                .parameter("timeoutSeconds", String.valueOf(length.toSeconds()));
        return calls.stream(request, length.plusSeconds(15));
    }

    /** Items of a list come without their type, and metadata comes with a type of its own. */
    Map<String, Object> typed(Map<String, Object> item) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("apiVersion", resource.apiVersion());
        object.put("kind", resource.kind());
        item.forEach(object::putIfAbsent);
        return object;
    }

    private int pageSize() {
        if (query.detail() == Query.Detail.METADATA) {
            return 2500;
        }
        return BULKY_KINDS.contains(resource.kind()) ? 40 : 500;
    }

    private Request request(String verb, String metadataKind) {
        Request request = new Request("GET", resource.collectionPath(query.namespace()), verb + " " + query)
                .parameter("labelSelector", query.labels())
                .parameter("fieldSelector", query.fields());
        return query.detail() == Query.Detail.WHOLE
                ? request
                : request.header(
                        "Accept", "application/json;as=" + metadataKind + ";g=meta.k8s.io;v=v1,application/json");
    }
}
