{{- with .Values.berth }}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: deployer
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
subjects: [{kind: ServiceAccount, name: default, namespace: {{ $.Release.Namespace }}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: berth
  annotations: {helm.sh/hook: post-install}
spec:
  {{- include "pod" . | nindent 2 }}
  restartPolicy: Never
  # Nothing routes the kubernetes Service here, so the pod takes the node's way to the API server.
  hostNetwork: true
  containers:
    - name: berth
      image: localhost/busybox:1
      command:
        - /opt/berth/java/bin/java
        - -XX:TieredStopAtLevel=1
        - -XX:+UnlockDiagnosticVMOptions
        - -XX:-BytecodeVerificationRemote
        - -cp
        - /opt/berth/berth.jar:/opt/berth/lib/*
      args: {{ prepend (splitList " " .) "io.jenkins.plugins.berth.cli.Berth" | toJson }}
      env:
        - {name: KUBERNETES_SERVICE_HOST, value: 127.0.0.1}
        - {name: KUBERNETES_SERVICE_PORT, value: {{ quote $.Values.apiPort }}}
      volumeMounts:
        - {name: berth, mountPath: /opt/berth}
        - {name: lib, mountPath: /lib}
        - {name: lib64, mountPath: /lib64}
  volumes:
    - {name: berth, hostPath: {path: /opt/berth}}
    - {name: lib, hostPath: {path: /lib}}
    - {name: lib64, hostPath: {path: /lib64}}
{{- end }}
