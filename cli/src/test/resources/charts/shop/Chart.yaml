apiVersion: v2
name: shop
version: 1.2.0
appVersion: "3.4"
annotations:
  team: payments
