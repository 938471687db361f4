# The named clusters that the Jenkinsfiles here use, for Configuration as Code.
unclassified:
  berth:
    clusters:
      - name: prod
        credentialsId: prod-kubeconfig
        namespace: shop
      - name: staging
        credentialsId: staging-token
        serverUrl: https://kubernetes.staging.example.org:6443
        namespace: previews
