// Deploys a whole Helmfile environment after one approval. If a release fails, all that this build changed is undone.
def prod = [file: 'set/helmfile.yaml.gotmpl', environment: 'prod', kubeCluster: 'prod']
def plan

pipeline {
  agent none
  stages {
    stage('Plan') {
      agent any
      steps {
        script { plan = planReleaseSet(prod) }
      }
    }
    stage('Approve') {
      when { expression { plan.changed } }
      steps {
        input message: "Apply ${plan.summary}?"
      }
    }
    stage('Deploy') {
      when { beforeAgent true; expression { plan.changed } }
      agent any
      steps {
        script { deployReleaseSet(prod + [plan: plan, rollbackOnFailure: true]) }
      }
    }
  }
}
