- hosts: all
  gather_facts: false
  tasks:
    - name: Say how long the host has been up
      ansible.builtin.raw: cat /proc/uptime
