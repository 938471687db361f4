apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupDriver: cgroupfs
makeIPTablesUtilChains: false
localStorageCapacityIsolation: false
# An emulated processor is slow enough to pass the usual time limits, and to be kept busy by the usual housekeeping.
runtimeRequestTimeout: 10m
configMapAndSecretChangeDetectionStrategy: Get
nodeStatusUpdateFrequency: 1m
nodeLeaseDurationSeconds: 600
containerLogMonitorInterval: 10m
volumeStatsAggPeriod: 10m
cgroupsPerQOS: false
enforceNodeAllocatable: []
tlsCertFile: /etc/tls.crt
tlsPrivateKeyFile: /etc/tls.key
authentication:
  x509: {clientCAFile: /etc/ca.crt}
  webhook: {enabled: false}
authorization: {mode: AlwaysAllow}
