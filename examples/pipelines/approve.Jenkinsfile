// Shows what would change, waits for a person without holding an agent, and applies exactly that.
// If the release changes in the meantime, the last stage fails and touches nothing.
def shop = [name: 'shop', chart: 'charts/shop', kubeCluster: 'prod', valuesFiles: ['prod.yaml']]
def plan

pipeline {
  agent none
  stages {
    stage('Plan') {
      agent any
      steps {
        script { plan = planRelease(shop) }
      }
    }
    stage('Approve') {
      when { expression { plan.changed } }
      steps {
        input message: "Deploy revision ${plan.revision} (${plan.summary})? The diff is in the log."
      }
    }
    stage('Deploy') {
      when { beforeAgent true; expression { plan.changed } }
      agent any
      steps {
        script { helmLikeInstall(shop + [plan: plan, wait: true]) }
      }
    }
  }
}
