---
# Source: shop/templates/all.yaml
apiVersion: v1
data:
  message: null
kind: ConfigMap
metadata:
  name: freestyle
  namespace: fixture-namespace
