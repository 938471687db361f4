---
# Source: shop/templates/all.yaml
apiVersion: v1
data:
  message: first
kind: ConfigMap
metadata:
  name: finished
  namespace: fixture-namespace
