<?xml version='1.1' encoding='UTF-8'?>
<flow-definition plugin="workflow-job@1549.vc8d7f497b_22f">
  <keepDependencies>false</keepDependencies>
  <properties>
    <org.jenkinsci.plugins.workflow.job.properties.DurabilityHintJobProperty>
      <hint>PERFORMANCE_OPTIMIZED</hint>
    </org.jenkinsci.plugins.workflow.job.properties.DurabilityHintJobProperty>
  </properties>
  <definition class="org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition" plugin="workflow-cps@4209.v83c4e257f1e9">
    <script>def staging = [kubeCluster: &apos;staging&apos;]
def release = staging + [name: env.JOB_NAME]
def chart = release + [chart: &apos;chart&apos;]
node {
withReplset(staging + [cluster: &apos;orders&apos;, replset: &apos;rs0&apos;, type: &apos;ClusterIP&apos;, databaseCredentialsId: &apos;db&apos;]) {
  input &apos;Paused&apos;
  echo env.MONGODB_URI
  writeFile file: &apos;uri&apos;, text: env.MONGODB_URI
}
}</script>
    <sandbox>true</sandbox>
  </definition>
  <triggers/>
  <disabled>false</disabled>
</flow-definition>