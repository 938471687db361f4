# It has none of the selector's labels, or the Service would send requests to the test itself.
apiVersion: v1
kind: Pod
metadata:
  name: {{ include "<CHARTNAME>.fullname" . }}-test
  annotations:
    helm.sh/hook: test
spec:
  restartPolicy: Never
  containers:
    - name: request
      image: busybox:1.37
      command: [wget, -q, -T, "10", -O, /dev/null]
      args: ["http://{{ include "<CHARTNAME>.fullname" . }}:{{ .Values.service.port }}{{ .Values.healthPath }}"]
      securityContext: {{- toYaml (merge (dict "runAsUser" 65534) .Values.securityContext) | nindent 8 }}
