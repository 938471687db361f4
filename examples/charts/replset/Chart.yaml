apiVersion: v2
name: replset
description: Three MongoDB pods, labelled as the Percona operator labels them, for trying `berth replset expose`.
version: 1.0.0
