{{- if .Values.fault }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    matchLabels: {app: {{ .Release.Name }}}
  template:
    metadata:
      labels: {app: {{ .Release.Name }}}
      annotations:
        sandbox.berth.jenkins.io/fail: {{ .Values.fault }}
    spec:
      containers:
        - {name: web, image: web}
{{- end }}
