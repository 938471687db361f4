package io.jenkins.plugins.berth.engine.endpoint;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where a Ceph cluster's clients connect. The monitors are in the order in which they were asked for. */
public record MonEndpoints(String namespace, List<MonEndpoint> mons, List<ServiceChange> services)
        implements Serializable {
    public MonEndpoints {
        mons = List.copyOf(mons);
        services = List.copyOf(services);
    }

    /** The value of {@code mon_host}; empty after a dry run in which some address was unknown. */
    public String monHost() {
        List<String> endpoints = mons.stream().map(MonEndpoint::endpoint).toList();
        return endpoints.contains("") ? "" : String.join(",", endpoints);
    }

    /** The least {@code ceph.conf} with which a client finds the cluster; empty if {@link #monHost} is. */
    public String cephConf() {
        return monHost().isEmpty() ? "" : "[global]\nmon_host = " + monHost() + "\n";
    }

    /** What the step returns and the command prints. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("mons", new ArrayList<>(mons.stream().map(MonEndpoint::toMap).toList()));
        map.put("monHost", monHost());
        map.put("cephConf", cephConf());
        return map;
    }
}
