package io.jenkins.plugins.berth.engine.cluster;

import java.util.Map;
import java.util.TreeMap;

/** Selects objects of one kind to list or watch. An empty namespace or selector selects everything. */
public record Query(
        String apiVersion,
        String kind,
        String namespace,
        String labels,
        String fields,
        Detail detail,
        Freshness freshness) {
    /** How much of each object is fetched. */
    public enum Detail {
        WHOLE,
        METADATA
    }

    /** How old the state that is listed may be. */
    public enum Freshness {
        CURRENT,
        CACHED
    }

    public static Query of(String apiVersion, String kind) {
        return new Query(apiVersion, kind, "", "", "", Detail.WHOLE, Freshness.CURRENT);
    }

    /** Selects just that object. */
    public static Query of(ObjectRef object) {
        return of(object.apiVersion(), object.kind()).in(object.namespace()).named(object.name());
    }

    public Query in(String otherNamespace) {
        return new Query(apiVersion, kind, otherNamespace, labels, fields, detail, freshness);
    }

    /** Adds a label selector, such as {@code owner=helm,status in (deployed,failed)}. */
    public Query labelled(String selector) {
        return new Query(apiVersion, kind, namespace, both(labels, selector), fields, detail, freshness);
    }

    public Query labelled(Map<String, String> required) {
        Query query = this;
        for (Map.Entry<String, String> label : new TreeMap<>(required).entrySet()) {
            query = query.labelled(label.getKey() + "=" + label.getValue());
        }
        return query;
    }

    /** Adds a field selector, such as {@code status.phase=Running}. */
    public Query where(String selector) {
        return new Query(apiVersion, kind, namespace, labels, both(fields, selector), detail, freshness);
    }

    public Query named(String name) {
        return where("metadata.name="
                + name.replace("\\", "\\\\").replace(",", "\\,").replace("=", "\\="));
    }

    /** Objects come with only their apiVersion, kind and metadata. */
    public Query metadataOnly() {
        return new Query(apiVersion, kind, namespace, labels, fields, Detail.METADATA, freshness);
    }

    /** Lists from the API server's memory, which costs it far less but may lag behind any earlier answer. */
    public Query cached() {
        return new Query(apiVersion, kind, namespace, labels, fields, detail, Freshness.CACHED);
    }

    @Override
    public String toString() {
        return kind + " objects" + (namespace.isEmpty() ? "" : " in namespace " + namespace);
    }

    private static String both(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + "," + second;
    }
}
