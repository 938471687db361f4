{{- with .Values.hook }}
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {helm.sh/hook: pre-install}
spec:
  template:
    spec:
      restartPolicy: OnFailure
      {{- include "script" . | nindent 6 }}
{{- end }}
---
{{- with .Values.test }}
apiVersion: v1
kind: Pod
metadata:
  name: check
  annotations: {helm.sh/hook: test}
spec:
  restartPolicy: Never
  {{- include "script" . | nindent 2 }}
{{- end }}
