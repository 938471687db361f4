# Deployment, StatefulSet, or empty for none.
kind: Deployment
image: localhost/busybox:1
# Runs before the app listens.
start: "true"
probed: true
# The name of a Secret to mount.
secret: ""
# Scripts of a pre-install Job and of a test. Each has /scratch, which outlives a restart.
hook: ""
test: ""
# Arguments with which a hook runs berth itself, as its service account.
berth: ""
apiPort: ""
