# The values of charts/shop in production.
replicas: 3
greeting: Welcome to the shop
