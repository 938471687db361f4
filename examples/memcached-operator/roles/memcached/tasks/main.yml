# The spec's keys arrive in snake case: memoryLimit is memory_limit.
- name: Check the memory limit
  ansible.builtin.assert:
    that: memory_limit | int >= 16
    fail_msg: "memoryLimit must be at least 16 (MiB), not {{ memory_limit }}"

- name: Run memcached, and publish its address
  kubernetes.core.k8s:
    namespace: "{{ ansible_operator_meta.namespace }}"
    definition:
      - apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: "{{ ansible_operator_meta.name }}-memcached"
        spec:
          replicas: "{{ size }}"
          selector:
            matchLabels: &labels
              app.kubernetes.io/name: memcached
              app.kubernetes.io/instance: "{{ ansible_operator_meta.name }}"
          template:
            metadata:
              labels: *labels
            spec:
              containers:
                - name: memcached
                  image: "{{ image }}"
                  args: ["--memory-limit={{ memory_limit }}"]
      - apiVersion: v1
        kind: Service
        metadata:
          name: "{{ ansible_operator_meta.name }}-memcached"
        spec:
          selector: *labels
          ports:
            - port: 11211

# The directory is shared and was there before, so it gets no owner. The finalizer takes the entry out again.
- name: Register in the directory of caches
  kubernetes.core.k8s:
    state: patched
    kind: ConfigMap
    namespace: "{{ ansible_operator_meta.namespace }}"
    name: caches
    definition:
      data: "{{ {ansible_operator_meta.name: ansible_operator_meta.name ~ '-memcached:11211'} }}"
