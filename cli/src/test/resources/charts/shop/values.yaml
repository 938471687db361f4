greeting: hello
password: first-password
limits:
  orders: 1000000
keep: false
pod: {}
check: {}
