apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: memcacheds.examples.berth.jenkins.io
spec:
  group: examples.berth.jenkins.io
  scope: Namespaced
  names:
    kind: Memcached
    plural: memcacheds
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size:
                  type: integer
                memoryLimit:
                  type: integer
                  description: In MiB.
                image:
                  type: string
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
