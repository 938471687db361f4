---
# Source: shop/templates/all.yaml
apiVersion: v1
data:
  message: second
kind: ConfigMap
metadata:
  name: finished
  namespace: fixture-namespace
