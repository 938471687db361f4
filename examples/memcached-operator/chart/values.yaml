# Built from ../Containerfile. Push it where your cluster can pull it.
image: memcached-operator:0.1.0
# One leads; the others stand by.
replicas: 2
