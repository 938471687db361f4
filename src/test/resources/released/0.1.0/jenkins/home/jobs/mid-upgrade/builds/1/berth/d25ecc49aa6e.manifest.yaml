---
# Source: shop/templates/all.yaml
apiVersion: v1
data:
  message: old
kind: ConfigMap
metadata:
  name: mid-upgrade
  namespace: fixture-namespace
