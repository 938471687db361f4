---
# Source: shop/templates/all.yaml
apiVersion: v1
data:
  message: build 1
kind: ConfigMap
metadata:
  name: freestyle
  namespace: fixture-namespace
