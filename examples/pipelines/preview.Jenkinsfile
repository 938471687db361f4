// For a multibranch project: every branch gets a release of its own, and only the five newest are kept.
def branch = env.BRANCH_NAME.toLowerCase().replaceAll('[^a-z0-9]+', '-')
def name = "shop-${branch}".take(53).replaceAll('-+$', '')

pipeline {
  agent any
  stages {
    stage('Preview') {
      steps {
        script {
          def preview = helmLikeInstall name: name, chart: 'charts/shop', kubeCluster: 'staging',
              values: [greeting: "Preview of ${env.BRANCH_NAME}"], labels: [preview: 'shop'], wait: true
          currentBuild.description = "${preview.name}, revision ${preview.revision}"
        }
      }
    }
    stage('Remove old previews') {
      steps {
        script {
          def old = listReleases kubeCluster: 'staging', selector: 'preview=shop',
              order: 'date', reverse: true, offset: 5
          for (release in old) {
            uninstallRelease name: release.name, kubeCluster: 'staging', ignoreNotFound: true
          }
        }
      }
    }
  }
}
