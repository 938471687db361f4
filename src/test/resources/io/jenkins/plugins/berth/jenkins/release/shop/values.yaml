message: hello
# With a fault of the simulated node, such as image-pull, the pods never become ready.
fault: ""
# Adds two hooks. The second runs until a test lets it finish.
gated: false
