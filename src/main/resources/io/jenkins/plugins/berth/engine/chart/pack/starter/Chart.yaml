apiVersion: v2
name: "<CHARTNAME>"
description: A web service
type: application
# The chart's own version. Raise it with every change that you publish.
version: 0.1.0
# The version of what the chart runs, and the default tag of its image.
appVersion: "1.28.0"
