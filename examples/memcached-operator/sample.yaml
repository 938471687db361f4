apiVersion: examples.berth.jenkins.io/v1
kind: Memcached
metadata:
  name: carts
spec:
  size: 2
  memoryLimit: 128
