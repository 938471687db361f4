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
          <holderId>7a221b15-1a38-496f-bd37-30f6cccf788a/in-cluster-claim#1</holderId>
          <pool>default</pool>
          <hosts>
            <string>rig</string>
          </hosts>
          <from>1798779653655</from>
          <until>0</until>
        </io.jenkins.plugins.berth.jenkins.hosts.ClaimedHostsAction_-Entry>
      </entries>
    </io.jenkins.plugins.berth.jenkins.hosts.ClaimedHostsAction>
    <org.jenkinsci.plugins.workflow.support.steps.input.InputAction plugin="pipeline-input-step@534.v352f0a_e98918">
      <ids class="java.util.concurrent.CopyOnWriteArrayList">
        <string>E99180abf47a8b3a856e0bcb2656990a</string>
      </ids>
    </org.jenkinsci.plugins.workflow.support.steps.input.InputAction>
  </actions>
  <queueId>8</queueId>
  <timestamp>1798779649978</timestamp>
  <startTime>1798779650036</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>def staging = [kubeCluster: &apos;staging&apos;]
def release = staging + [name: env.JOB_NAME]
def chart = release + [chart: &apos;chart&apos;]
node {
claimAnsibleHost(staging + [inventoryText: &apos;rig ansible_user=u&apos;, timeout: &apos;800000h&apos;]) { input &apos;Paused&apos;; echo &quot;holds $BERTH_HOST&quot; }
}</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>PERFORMANCE_OPTIMIZED</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>65258165</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>557931956</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>812725431</long>
      </entry>
      <entry>
        <string>run</string>
        <long>4900864443</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>993699200</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>4043711566</long>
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