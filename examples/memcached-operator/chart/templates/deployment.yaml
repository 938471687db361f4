apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      app.kubernetes.io/name: {{ .Chart.Name }}
      app.kubernetes.io/instance: {{ .Release.Name }}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: {{ .Chart.Name }}
        app.kubernetes.io/instance: {{ .Release.Name }}
    spec:
      serviceAccountName: {{ .Release.Name }}
      # Longer than --graceful-shutdown-timeout, so that runs can end and the Lease is handed over.
      terminationGracePeriodSeconds: 40
      containers:
        - name: operator
          image: {{ .Values.image | quote }}
          env:
            - name: OPERATOR_NAME
              value: {{ .Release.Name | quote }}
            - name: WATCH_NAMESPACE
              value: {{ .Release.Namespace | quote }}
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
          livenessProbe:
            httpGet: {path: /healthz, port: 6789}
            initialDelaySeconds: 15
          readinessProbe:
            httpGet: {path: /readyz, port: 6789}
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
