message: from prod.yaml
