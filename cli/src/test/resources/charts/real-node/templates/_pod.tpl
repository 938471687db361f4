{{/* The sandbox has no scheduler, and its simulated node takes every pod that names no node. */}}
{{- define "pod" -}}
nodeName: localhost
dnsPolicy: Default
terminationGracePeriodSeconds: 1
{{- end }}

{{- define "script" -}}
{{ include "pod" . }}
automountServiceAccountToken: false
volumes: [{name: scratch, emptyDir: {}}]
containers:
  - name: script
    image: localhost/busybox:1
    command: [sh, -c, {{ quote . }}]
    volumeMounts: [{name: scratch, mountPath: /scratch}]
{{- end }}
