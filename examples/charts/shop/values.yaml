replicas: 2
image:
  repository: nginx
  # Empty means the chart's appVersion.
  tag: ""
greeting: Welcome
podAnnotations: {}
