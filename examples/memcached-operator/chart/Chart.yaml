apiVersion: v2
name: memcached-operator
description: Runs Berth's example Ansible operator for the Memcached resources of its own namespace.
version: 0.1.0
