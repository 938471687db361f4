stores: [lisbon, oslo]
replicas: 1
