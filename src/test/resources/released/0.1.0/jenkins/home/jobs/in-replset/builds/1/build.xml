<?xml version="1.1" encoding="UTF-8"?>
<flow-build plugin="workflow-job@1549.vc8d7f497b_22f">
  <actions>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@763.v13008816b_de7">
      <libraries/>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
    <org.jenkinsci.plugins.workflow.cps.EnvActionImpl plugin="workflow-cps@4209.v83c4e257f1e9">
      <env class="tree-map"/>
    </org.jenkinsci.plugins.workflow.cps.EnvActionImpl>
    <com.cloudbees.plugins.credentials.builds.CredentialsParameterBinder plugin="credentials@1447.v4cb_b_539b_5321">
      <boundCredentials class="concurrent-hash-map"/>
    </com.cloudbees.plugins.credentials.builds.CredentialsParameterBinder>
    <io.jenkins.plugins.berth.jenkins.endpoint.EndpointAction>
      <operationId>2d102982-d8d5-4308-8d0f-bcfb4486ad14</operationId>
      <title>MongoDB replica set rs0</title>
      <namespace>fixture-namespace</namespace>
      <address>mongodb://127.96.152.179:27017/?replicaSet=rs0</address>
      <services>
        <entry>
          <string>orders-rs0</string>
          <string>unchanged</string>
        </entry>
        <entry>
          <string>orders-rs0-0</string>
          <string>unchanged</string>
        </entry>
      </services>
    </io.jenkins.plugins.berth.jenkins.endpoint.EndpointAction>
    <org.jenkinsci.plugins.workflow.support.steps.input.InputAction plugin="pipeline-input-step@534.v352f0a_e98918">
      <ids class="java.util.concurrent.CopyOnWriteArrayList">
        <string>E99180abf47a8b3a856e0bcb2656990a</string>
      </ids>
    </org.jenkinsci.plugins.workflow.support.steps.input.InputAction>
  </actions>
  <queueId>12</queueId>
  <timestamp>1798779656336</timestamp>
  <startTime>1798779656376</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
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
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>PERFORMANCE_OPTIMIZED</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>873076218</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>4352422636</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>796703754</long>
      </entry>
      <entry>
        <string>run</string>
        <long>5125047183</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>2892182048</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>3314243807</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>7</iota>
    <head>1:7</head>
    <start>2</start>
    <done>false</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>false</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>