package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.cluster.ApiResource;
import io.jenkins.plugins.berth.engine.cluster.Discovery;
import io.jenkins.plugins.berth.engine.cluster.UnknownKindException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Places manifests in a cluster: which kinds it serves or is about to, and which of them live in namespaces. */
public final class KindCatalog {
    /** The kinds that left the group {@code extensions}, and where they went. */
    private static final Map<String, String> MOVED = Map.of(
            "Deployment", "apps",
            "DaemonSet", "apps",
            "ReplicaSet", "apps",
            "Ingress", "networking.k8s.io",
            "NetworkPolicy", "networking.k8s.io");

    private final Discovery discovery;
    private final String namespace;
    private final Events events;
    private final List<ApiResource> coming = new ArrayList<>();
    private final Map<String, List<ReleaseObject>> parsed = new HashMap<>();

    public KindCatalog(Discovery discovery, String namespace, Events events) {
        this.discovery = discovery;
        this.namespace = namespace;
        this.events = events;
    }

    /** One that expects nothing and warns of nothing, for objects that may never be applied. */
    public KindCatalog blank() {
        return new KindCatalog(discovery, namespace, Events.NONE);
    }

    /** The objects of a stored manifest, each under an API version that the cluster still serves if there is one. */
    public List<ReleaseObject> objectsOf(String manifest) {
        return parsed.computeIfAbsent(manifest, text -> stored(Manifest.split(text)));
    }

    /** Counts the kinds of a CustomResourceDefinition as served, though it is yet to be applied. */
    public void expect(Map<String, Object> definition) {
        Tree spec = Tree.of(definition, "spec");
        for (Tree version : spec.at("versions").items()) {
            if (version.at("served").isTrue()) {
                coming.add(new ApiResource(
                        spec.at("group").string() + "/" + version.at("name").string(),
                        spec.at("names", "kind").string(),
                        spec.at("names", "plural").string(),
                        spec.at("scope").string().equals("Namespaced")));
            }
        }
    }

    public List<ApiResource> expected() {
        return List.copyOf(coming);
    }

    public boolean isServed(ObjectId id) {
        return discovery.find(id.apiVersion(), id.kind()).isPresent();
    }

    /** The objects to apply. A kind that the cluster lacks is an error. */
    public List<ReleaseObject> wanted(List<Manifest> manifests) {
        List<ReleaseObject> objects = unplaced(manifests);
        objects.stream().filter(object -> Kind.DEFINITION.is(object.id())).forEach(object -> expect(object.body()));
        Map<String, ReleaseObject> unique = new LinkedHashMap<>();
        for (ReleaseObject object : objects) {
            ReleaseObject placed = place(object, require(object));
            ReleaseObject twin = unique.put(placed.id().identity(), placed);
            if (twin != null) {
                events.warning(placed.id() + " is in both " + twin.source() + " and " + placed.source()
                        + "; the later one is applied");
            }
        }
        return List.copyOf(unique.values());
    }

    /** The objects that were once applied, which the cluster may since have stopped serving in that version. */
    public List<ReleaseObject> stored(List<Manifest> manifests) {
        Map<String, Optional<ApiResource>> kinds = new HashMap<>();
        return unplaced(manifests).stream()
                .filter(object -> isComplete(object.id()))
                .map(object -> kinds.computeIfAbsent(
                                object.id().apiVersion() + " " + object.id().kind(), kind -> successor(object.id()))
                        .map(resource -> place(object, resource))
                        .orElse(object))
                .toList();
    }

    /** The same object under a version that is served, or empty if its kind is gone. */
    public Optional<ObjectId> current(ObjectId id) {
        return successor(id).map(resource -> new ObjectId(resource.apiVersion(), id.kind(), id.namespace(), id.name()));
    }

    /** The objects with their namespaces as written. A {@code List} stands for its items. */
    public static List<ReleaseObject> unplaced(List<Manifest> manifests) {
        return manifests.stream()
                .flatMap(manifest -> unpack(manifest.source(), manifest.object()))
                .toList();
    }

    private static Stream<ReleaseObject> unpack(String source, Map<String, Object> body) {
        if (Tree.of(body, "kind").string().endsWith("List") && body.containsKey("items")) {
            return Tree.of(body, "items").items().stream().flatMap(item -> unpack(source, item.map()));
        }
        return Stream.of(new ReleaseObject(idOf(body), source, body));
    }

    private ApiResource require(ReleaseObject object) {
        ObjectId id = object.id();
        if (!isComplete(id)) {
            throw new BerthException(object.source() + ": an object needs an apiVersion, a kind and a metadata.name");
        }
        try {
            return coming.stream()
                    .filter(resource -> resource.apiVersion().equals(id.apiVersion())
                            && resource.kind().equals(id.kind()))
                    .findFirst()
                    .orElseGet(() -> discovery.require(id.apiVersion(), id.kind()));
        } catch (UnknownKindException e) {
            throw new BerthException(object.source() + ": " + id + ": " + e.getMessage(), e);
        }
    }

    private Optional<ApiResource> successor(ObjectId id) {
        String group = id.ref().group();
        String home = group.equals("extensions") ? MOVED.getOrDefault(id.kind(), group) : group;
        return discovery.find(id.apiVersion(), id.kind()).or(() -> discovery.findInGroup(home, id.kind()));
    }

    private ReleaseObject place(ReleaseObject object, ApiResource resource) {
        ObjectId id = object.id();
        Map<String, Object> metadata =
                MapEdits.without(Tree.of(object.body(), "metadata").map(), "namespace");
        String home = "";
        if (resource.namespaced()) {
            home = id.namespace().isEmpty() ? namespace : id.namespace();
            metadata.put("namespace", home);
        }
        return new ReleaseObject(
                new ObjectId(resource.apiVersion(), id.kind(), home, id.name()),
                object.source(),
                MapEdits.with(object.body(), metadata, "metadata"));
    }

    public static ObjectId idOf(Map<String, Object> object) {
        Tree metadata = Tree.of(object, "metadata");
        return new ObjectId(
                Tree.of(object, "apiVersion").string(),
                Tree.of(object, "kind").string(),
                metadata.at("namespace").text(),
                metadata.at("name").text());
    }

    private static boolean isComplete(ObjectId id) {
        return !id.apiVersion().isEmpty() && !id.kind().isEmpty() && !id.name().isEmpty();
    }
}
