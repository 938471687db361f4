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
      <operationId>6025b63f-d227-4cf6-95cc-c81808f1120c</operationId>
      <title>Ceph monitors a</title>
      <namespace>fixture-namespace</namespace>
      <address>[v2:127.96.210.1:3300,v1:127.96.210.1:6789]</address>
      <services>
        <entry>
          <string>rook-ceph-mon-a</string>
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
  <queueId>14</queueId>
  <timestamp>1798779662002</timestamp>
  <startTime>1798779662047</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>def staging = [kubeCluster: &apos;staging&apos;]
def release = staging + [name: env.JOB_NAME]
def chart = release + [chart: &apos;chart&apos;]
node {
withMonEndpoint(staging + [mons: [&apos;a&apos;], cephCredentialsId: &apos;ceph&apos;]) {
  input &apos;Paused&apos;
  echo readFile(env.CEPH_KEYRING)
}
}</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>PERFORMANCE_OPTIMIZED</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>86293851</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>3718477063</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>1278807603</long>
      </entry>
      <entry>
        <string>run</string>
        <long>3753464252</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>2407967980</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>3208919171</long>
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