// Deploys every build. If the new pods do not become ready, the release is rolled back and the build fails.
// Paths are those of the examples directory. "prod" is a named cluster: Manage Jenkins > System > Berth.
pipeline {
  agent any
  stages {
    stage('Deploy') {
      steps {
        helmLikeInstall name: 'shop', chart: 'charts/shop', kubeCluster: 'prod',
            valuesFiles: ['prod.yaml'], values: [image: [tag: "build-${env.BUILD_NUMBER}"]],
            rollbackOnFailure: true, timeout: '10m'
      }
    }
  }
}
