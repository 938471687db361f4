apiVersion: v2
name: real-node
version: 1.0.0
description: Shell scripts in real containers, for the node that scripts/real-node starts.
