package io.jenkins.plugins.berth.engine.cluster;

import java.util.Map;
import java.util.TreeMap;

/** Selects objects of one kind to list or watch. An empty namespace or selector selects everything. */
public record Query(String apiVersion, String kind, String namespace, String labels, String fields, Detail detail) {
    /** How much of each object is fetched. */
    public enum Detail {
        WHOLE,
        METADATA
    }

    public static Query of(String apiVersion, String kind) {
        return new Query(apiVersion, kind, "", "", "", Detail.WHOLE);
    }

    /** Selects just that object. */
    public static Query of(ObjectRef object) {
        return of(object.apiVersion(), object.kind()).in(object.namespace()).named(object.name());
    }

    public Query in(String otherNamespace) {
        return new Query(apiVersion, kind, otherNamespace, labels, fields, detail);
    }

    /** Adds a label selector, such as {@code owner=helm,status in (deployed,failed)}. */
    public Query labelled(String selector) {
        return new Query(apiVersion, kind, namespace, both(labels, selector), fields, detail);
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
        return new Query(apiVersion, kind, namespace, labels, both(fields, selector), detail);
    }

    public Query named(String name) {
        return where("metadata.name="
                + name.replace("\\", "\\\\").replace(",", "\\,").replace("=", "\\="));
    }

    /** Objects come with only their apiVersion, kind and metadata. */
    public Query metadataOnly() {
        return new Query(apiVersion, kind, namespace, labels, fields, Detail.METADATA);
    }

    @Override
    public String toString() {
        return kind + " objects" + (namespace.isEmpty() ? "" : " in namespace " + namespace);
    }

    private static String both(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + "," + second;
    }
}
