{{- if .Values.gated }}
{{- range $weight, $name := list "migrate" "gate" }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ $name }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: {{ $weight | quote }}
    sandbox.berth.jenkins.io/run-time: {{ eq $name "gate" | ternary "forever" "" | quote }}
spec:
  restartPolicy: Never
  containers:
    - {name: hook, image: hook}
{{- end }}
{{- end }}
