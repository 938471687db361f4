{{- if .Values.kind }}
apiVersion: apps/v1
kind: {{ .Values.kind }}
metadata:
  name: app
spec:
  {{- if eq .Values.kind "Deployment" }}
  progressDeadlineSeconds: 3600
  {{- end }}
  selector:
    matchLabels: {app: app}
  template:
    metadata:
      labels: {app: app}
    spec:
      {{- include "pod" . | nindent 6 }}
      automountServiceAccountToken: false
      containers:
        - name: app
          image: {{ quote .Values.image }}
          command: [sh, -c, {{ printf "%s; exec busybox httpd -f -p 8080" .Values.start | quote }}]
          envFrom:
            - configMapRef: {name: database, optional: true}
          {{- if .Values.probed }}
          readinessProbe:
            tcpSocket: {port: 8080}
            periodSeconds: 5
            timeoutSeconds: 10
          {{- end }}
          {{- if .Values.secret }}
          volumeMounts: [{name: keys, mountPath: /keys}]
      volumes:
        - name: keys
          secret: {secretName: {{ .Values.secret }}}
          {{- end }}
{{- end }}
