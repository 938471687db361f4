apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ .Release.Name }}-rs0
spec:
  replicas: 3
  serviceName: {{ .Release.Name }}-rs0
  podManagementPolicy: Parallel
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: percona-server-mongodb
      app.kubernetes.io/instance: {{ .Release.Name }}
      app.kubernetes.io/replset: rs0
      app.kubernetes.io/managed-by: percona-server-mongodb-operator
      app.kubernetes.io/part-of: percona-server-mongodb
  template:
    metadata:
      labels: *labels
    spec:
      containers:
        - name: mongod
          image: mongo:8
          args: [--replSet, rs0, --bind_ip_all]
