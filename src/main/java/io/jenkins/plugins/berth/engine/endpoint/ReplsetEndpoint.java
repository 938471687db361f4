package io.jenkins.plugins.berth.engine.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a replica set's clients connect.
 *
 * @param members {@code host:port} in ordinal order; empty only after a dry run in which some address was unknown
 * @param cluster the name of the MongoDB cluster
 * @param options the query of the URI; empty for a sharded cluster, whose members here are its mongos routers
 */
public record ReplsetEndpoint(
        String namespace,
        String replset,
        List<String> members,
        List<ServiceChange> services,
        String cluster,
        String options)
        implements Serializable {
    public ReplsetEndpoint {
        members = List.copyOf(members);
        services = List.copyOf(services);
    }

    /** Of a plain replica set whose cluster is not known. */
    public ReplsetEndpoint(String namespace, String replset, List<String> members, List<ServiceChange> services) {
        this(namespace, replset, members, services, "", "replicaSet=" + replset);
    }

    /** Empty if the members are. */
    public String uri() {
        return uriWith("");
    }

    /** The URI that signs in. It holds the password as {@link #escape} spells it, so it is a secret. */
    public String uri(String user, String password) {
        Checks.that(!user.isEmpty(), "the database's credential has no user name");
        return uriWith(escape(user) + ":" + escape(password) + "@");
    }

    /** Percent-encodes a user name or password. */
    public static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** What the step returns and the command prints. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("members", new ArrayList<>(members));
        map.put("uri", uri());
        return map;
    }

    private String uriWith(String login) {
        return members.isEmpty()
                ? ""
                : "mongodb://" + login + String.join(",", members) + (options.isEmpty() ? "/" : "/?" + options);
    }
}
