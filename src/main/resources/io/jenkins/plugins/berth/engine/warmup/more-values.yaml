# Each form of YAML has parser classes of its own.
name: shop # a comment
replicas: 1
ratio: 0.5
tier: &tier web
labels: {tier: *tier, "quoted": 'yes', none: null, list: [a, 1], empty: []}
ports:
- name: http
  port: 80
hosts:
  - a.example
host: "{{ .Release.Name }}.example"
script: |
  one
  two
