// Needs a Linux agent with JDK 17, Maven and micromamba. docs/development.md lists the programs that some tests need.
pipeline {
  agent { label 'linux' }
  options { timeout(time: 60, unit: 'MINUTES') }
  stages {
    stage('Check') {
      steps { sh './check' }
      post {
        always { junit 'cli/target/surefire-reports/*.xml, target/surefire-reports/*.xml' }
      }
    }
    stage('Package') {
      steps {
        sh 'scripts/package'
        // One call each, so that a plugin that was not built fails the build.
        archiveArtifacts 'target/berth.hpi'
        archiveArtifacts 'cli/target/berth-*.tar.gz'
      }
    }
  }
}
