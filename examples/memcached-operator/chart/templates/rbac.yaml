apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Release.Name }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ .Release.Name }}
rules:
  # The watched kind
  - apiGroups: [examples.berth.jenkins.io]
    resources: [memcacheds, memcacheds/status]
    verbs: [get, list, watch, patch]
  # Leader election
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update, patch]
  # The metrics Service finds its labels and its owner through these
  - apiGroups: ["", apps]
    resources: [pods, replicasets]
    verbs: [get]
  # What the role manages, and the metrics Service
  - apiGroups: ["", apps]
    resources: [deployments, services, configmaps]
    verbs: [get, list, watch, create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ .Release.Name }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ .Release.Name }}
subjects:
  - kind: ServiceAccount
    name: {{ .Release.Name }}
    namespace: {{ .Release.Namespace }}
