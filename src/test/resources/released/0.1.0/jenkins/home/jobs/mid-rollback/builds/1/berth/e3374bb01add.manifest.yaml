---
# Source: shop/templates/all.yaml
apiVersion: v1
data:
  message: bad
kind: ConfigMap
metadata:
  name: mid-rollback
  namespace: fixture-namespace
