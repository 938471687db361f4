package io.jenkins.plugins.berth.engine.endpoint;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One Ceph monitor. After a dry run, the IP and endpoint of a monitor that has none yet are empty.
 *
 * @param endpoint {@code [v2:IP:3300,v1:IP:PORT]}, {@code [v2:IP:3300]} or, before Nautilus, {@code IP:PORT}
 */
public record MonEndpoint(String id, String ip, String endpoint) implements Serializable {
    Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("id", id);
        map.put("ip", ip);
        map.put("endpoint", endpoint);
        return map;
    }
}
