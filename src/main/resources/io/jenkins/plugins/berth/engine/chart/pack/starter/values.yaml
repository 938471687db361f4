# Ignored while autoscaling is on.
replicaCount: 1

image:
  repository: nginxinc/nginx-unprivileged
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# The port that the container listens on, and the path that its probes and the chart's test request.
containerPort: 8080
healthPath: /

# Environment variables, by name.
env: {}
resources: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []

securityContext:
  runAsNonRoot: true
  allowPrivilegeEscalation: false
  capabilities:
    drop: [ALL]
  seccompProfile:
    type: RuntimeDefault

serviceAccount:
  annotations: {}

service:
  type: ClusterIP
  port: 80

ingress:
  enabled: false
  className: ""
  host: <CHARTNAME>.example.org
  # The Secret with the host's certificate. Empty means plain HTTP.
  tlsSecret: ""
  annotations: {}

# Scaling by CPU needs resources.requests.cpu.
autoscaling:
  enabled: false
  minReplicas: 2
  maxReplicas: 5
  cpuPercent: 75

# Replaces the name that all objects get.
fullnameOverride: ""
