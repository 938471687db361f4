package io.jenkins.plugins.berth.engine.endpoint;

import java.util.Map;

/** The names, labels and ports that Rook gives a monitor's Service. Pure. */
final class RookConventions {
    private static final String APP = "rook-ceph-mon";
    private static final String MSGR1 = "tcp-msgr1";
    private static final String MSGR2 = "tcp-msgr2";

    private RookConventions() {}

    static String serviceName(String id) {
        return APP + "-" + id;
    }

    static WantedService service(String id, String namespace, MonPorts ports) {
        Map<String, String> labels = Map.of(
                "app", APP, "ceph_daemon_id", id, "mon", id, "mon_cluster", namespace, "rook_cluster", namespace);
        WantedService service = new WantedService(serviceName(id), "mon/" + id, labels)
                .labels(labels)
                .withoutPort(MSGR1)
                .withoutPort(MSGR2);
        if (ports.msgr1() != 0) {
            service.port(new Service.Port(MSGR1, ports.msgr1(), MonPorts.MSGR1, 0));
        }
        if (ports.msgr2() != 0) {
            service.port(new Service.Port(MSGR2, ports.msgr2(), MonPorts.MSGR2, 0));
        }
        return service;
    }

    static MonPorts portsOf(Service service) {
        return new MonPorts(port(service, MSGR1, MonPorts.MSGR1), port(service, MSGR2, MonPorts.MSGR2));
    }

    private static int port(Service service, String name, int target) {
        return service.ports().stream()
                .filter(port -> port.name().equals(name) || port.target() == target)
                .map(Service.Port::number)
                .findFirst()
                .orElse(0);
    }
}
