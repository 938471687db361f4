apiVersion: v2
name: shop
description: A small web shop, as an example of what Berth deploys.
version: 1.0.0
appVersion: "1.27"
