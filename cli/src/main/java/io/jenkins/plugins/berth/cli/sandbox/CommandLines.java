package io.jenkins.plugins.berth.cli.sandbox;

import java.util.List;

/** How each program is started. Each line begins with a path in the cluster's folder, by which it is recognised. */
record CommandLines(Programs programs, SandboxFiles files, Credentials credentials, Ports ports) {
    /** Loopback addresses, so that a real daemon can listen on a Service's IP; and a private IPv6 range. */
    private static final String SERVICE_RANGES = "127.96.0.0/16,fd00:96::/112";

    List<String> etcd() {
        String peer = Ports.url(ports.etcdPeer());
        return List.of(
                programs.etcd().toString(),
                "--data-dir=" + files.cluster().resolve("etcd"),
                "--listen-client-urls=" + Ports.url(ports.etcdClient()),
                "--advertise-client-urls=" + Ports.url(ports.etcdClient()),
                "--listen-peer-urls=" + peer,
                "--initial-advertise-peer-urls=" + peer,
                "--initial-cluster=default=" + peer,
                // Without client certificates, any user of this machine could go around RBAC.
                "--client-cert-auth",
                "--trusted-ca-file=" + credentials.authority(),
                "--cert-file=" + credentials.certificate(),
                "--key-file=" + credentials.key(),
                "--peer-client-cert-auth",
                "--peer-trusted-ca-file=" + credentials.authority(),
                "--peer-cert-file=" + credentials.certificate(),
                "--peer-key-file=" + credentials.key(),
                "--enable-grpc-gateway=false",
                "--unsafe-no-fsync",
                "--logger=zap",
                "--log-level=warn");
    }

    List<String> apiServer() {
        return List.of(
                programs.apiServer().toString(),
                "--token-auth-file=" + credentials.tokens(),
                "--authorization-mode=RBAC",
                "--bind-address=" + Ports.HOST,
                "--advertise-address=" + Ports.HOST,
                "--secure-port=" + ports.apiServer(),
                "--tls-cert-file=" + credentials.certificate(),
                "--tls-private-key-file=" + credentials.key(),
                "--etcd-servers=" + Ports.url(ports.etcdClient()),
                "--etcd-cafile=" + credentials.authority(),
                "--etcd-certfile=" + credentials.certificate(),
                "--etcd-keyfile=" + credentials.key(),
                "--kubelet-certificate-authority=" + credentials.authority(),
                "--kubelet-client-certificate=" + credentials.certificate(),
                "--kubelet-client-key=" + credentials.key(),
                // The simulated node has no host name, and the real one of scripts/real-node is "localhost".
                "--kubelet-preferred-address-types=Hostname,InternalIP",
                "--service-account-issuer=https://kubernetes.default.svc",
                "--service-account-key-file=" + credentials.tokenVerifyingKey(),
                "--service-account-signing-key-file=" + credentials.tokenSigningKey(),
                "--service-cluster-ip-range=" + SERVICE_RANGES,
                // An endpoint may not be a loopback address.
                "--endpoint-reconciler-type=none",
                // Only the node lifecycle controller would lift the taint that this puts on a new node.
                "--disable-admission-plugins=TaintNodesByCondition",
                "--allow-privileged",
                "--profiling=false");
    }

    List<String> controllerManager() {
        return List.of(
                programs.controllerManager().toString(),
                "--root-ca-file=" + credentials.authority(),
                "--service-account-private-key-file=" + credentials.tokenSigningKey(),
                "--kubeconfig=" + files.kubeconfig(),
                // The simulated node sends no heartbeats, and nothing reports the metrics that autoscaling needs.
                "--controllers=*,-nodelifecycle,-horizontalpodautoscaling",
                "--secure-port=0",
                "--leader-elect=false",
                "--kube-api-qps=500",
                "--kube-api-burst=1000");
    }
}
