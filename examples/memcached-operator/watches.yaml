- group: examples.berth.jenkins.io
  version: v1
  kind: Memcached
  role: memcached
  finalizer:
    name: examples.berth.jenkins.io/deregister
    playbook: playbooks/deregister.yml
