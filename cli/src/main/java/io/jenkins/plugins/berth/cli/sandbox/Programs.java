package io.jenkins.plugins.berth.cli.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The three executables of a control plane. */
record Programs(Path etcd, Path apiServer, Path controllerManager) {
    static final String ETCD = "etcd";
    static final String API_SERVER = "kube-apiserver";
    static final String CONTROLLER_MANAGER = "kube-controller-manager";
    static final List<String> NAMES = List.of(ETCD, API_SERVER, CONTROLLER_MANAGER);

    static final String KUBERNETES_VERSION = "1.34.3";
    static final String ETCD_VERSION = "3.4.16";

    static Programs in(Path directory) {
        return new Programs(
                directory.resolve(ETCD), directory.resolve(API_SERVER), directory.resolve(CONTROLLER_MANAGER));
    }

    List<Path> all() {
        return List.of(etcd, apiServer, controllerManager);
    }

    boolean exist() {
        return all().stream().allMatch(Files::isExecutable);
    }
}
