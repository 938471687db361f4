apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}}
data: {message: {{ .Values.message | quote }}}
{{- range $weight, $name := ternary (list "migrate" "gate") list (hasKey .Values "gate") }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
  labels: {hook: {{ $name }}}
  annotations:
    helm.sh/hook: {{ $.Values.gate }}
    helm.sh/hook-weight: {{ $weight | quote }}
    sandbox.berth.jenkins.io/run-time: {{ eq $name "gate" | ternary "forever" "" | quote }}
spec: {restartPolicy: Never, containers: [{name: hook, image: hook}]}
{{- end }}
