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
    <io.jenkins.plugins.berth.jenkins.hosts.ClaimedHostsAction>
      <entries>
        <io.jenkins.plugins.berth.jenkins.hosts.ClaimedHostsAction_-Entry>
          <holderId>39512a5c-e0f1-41d7-9028-04ad055a4cf8/lost-claim#1</holderId>
          <pool>default</pool>
          <hosts>
            <string>rig</string>
          </hosts>
          <from>1798779642466</from>
          <until>1798779644526</until>
        </io.jenkins.plugins.berth.jenkins.hosts.ClaimedHostsAction_-Entry>
      </entries>
    </io.jenkins.plugins.berth.jenkins.hosts.ClaimedHostsAction>
    <org.jenkinsci.plugins.workflow.support.steps.input.InputAction plugin="pipeline-input-step@534.v352f0a_e98918">
      <ids class="java.util.concurrent.CopyOnWriteArrayList"/>
    </org.jenkinsci.plugins.workflow.support.steps.input.InputAction>
    <jenkins.model.InterruptedBuildAction>
      <causes>
        <io.jenkins.plugins.berth.jenkins.hosts.ClaimLost>
          <reason>lost the claim on rig: it expired, was deleted or was taken over</reason>
        </io.jenkins.plugins.berth.jenkins.hosts.ClaimLost>
      </causes>
    </jenkins.model.InterruptedBuildAction>
  </actions>
  <queueId>4</queueId>
  <timestamp>1798779638363</timestamp>
  <startTime>1798779638410</startTime>
  <result>ABORTED</result>
  <duration>6795</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>ABORTED</result>
    <script>def staging = [kubeCluster: &apos;staging&apos;]
def release = staging + [name: env.JOB_NAME]
def chart = release + [chart: &apos;chart&apos;]
node {
claimAnsibleHost(staging + [inventoryText: &apos;rig ansible_user=u&apos;, timeout: &apos;800000h&apos;]) { input &apos;Paused&apos; }
}</script>
    <loadedScripts class="linked-hash-map"/>
    <durabilityHint>PERFORMANCE_OPTIMIZED</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>304816717</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>102282597</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>1999195776</long>
      </entry>
      <entry>
        <string>run</string>
        <long>2227278114</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>857559261</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>12</iota>
    <head>1:12</head>
    <done>true</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>true</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>