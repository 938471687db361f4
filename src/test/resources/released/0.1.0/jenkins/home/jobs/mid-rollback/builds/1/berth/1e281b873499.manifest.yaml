---
# Source: shop/templates/all.yaml
apiVersion: v1
data:
  message: good
kind: ConfigMap
metadata:
  name: mid-rollback
  namespace: fixture-namespace
