apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  message: {{ .Values.message | quote }}
  values: {{ omit .Values "message" "fault" "gated" | toJson | quote }}
