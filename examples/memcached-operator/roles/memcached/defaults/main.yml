size: 1
memory_limit: 64
image: memcached:1.6-alpine
