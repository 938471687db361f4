---
# Source: shop/templates/configmap.yaml
apiVersion: v1
data:
  index.html: <h1>Welcome</h1>
kind: ConfigMap
metadata:
  name: shop
  namespace: prod
---
# Source: shop/templates/more.yaml
apiVersion: v1
data:
  proxy.conf: |
    server {
      listen 80;
      gzip on;
      keepalive_timeout 30;
      root /usr/share/nginx/html;
    }
kind: ConfigMap
metadata:
  name: shop-proxy
  namespace: prod
---
# Source: shop/templates/service.yaml
apiVersion: v1
kind: Service
metadata:
  name: shop
  namespace: prod
spec:
  ports:
  - name: http
    port: 80
    targetPort: http
  selector:
    app.kubernetes.io/instance: shop
    app.kubernetes.io/name: shop
---
# Source: shop/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  namespace: prod
spec:
  replicas: 4
  selector:
    matchLabels:
      app.kubernetes.io/instance: shop
      app.kubernetes.io/name: shop
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: shop
        app.kubernetes.io/name: shop
    spec:
      containers:
      - image: nginx:4.2.0
        name: web
        ports:
        - containerPort: 80
          name: http
        volumeMounts:
        - mountPath: /usr/share/nginx/html
          name: pages
      volumes:
      - configMap:
          name: shop
        name: pages
