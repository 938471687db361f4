- hosts: localhost
  gather_facts: false
  tasks:
    - name: Leave the directory of caches
      kubernetes.core.k8s:
        state: patched
        kind: ConfigMap
        namespace: "{{ ansible_operator_meta.namespace }}"
        name: caches
        definition:
          data: "{{ {ansible_operator_meta.name: None} }}"
