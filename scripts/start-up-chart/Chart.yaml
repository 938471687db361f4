apiVersion: v2
name: start-up
version: 1.0.0
description: The launcher renders this once, to learn which classes charts commonly need.
kubeVersion: ">=1.20.0-0"
