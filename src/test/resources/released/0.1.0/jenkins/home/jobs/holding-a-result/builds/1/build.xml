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
    <io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
      <format>1</format>
      <id>4f26fa61a0cc</id>
      <title>Install fixture-namespace/holding-a-result</title>
      <cluster>staging</cluster>
      <namespace>fixture-namespace</namespace>
      <name>holding-a-result</name>
      <action>INSTALL</action>
      <status>SUCCEEDED</status>
      <revision>1</revision>
      <chart>shop 1.2.3</chart>
      <changes>1 added</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
    <org.jenkinsci.plugins.workflow.support.steps.input.InputAction plugin="pipeline-input-step@534.v352f0a_e98918">
      <ids class="java.util.concurrent.CopyOnWriteArrayList">
        <string>E99180abf47a8b3a856e0bcb2656990a</string>
      </ids>
    </org.jenkinsci.plugins.workflow.support.steps.input.InputAction>
  </actions>
  <queueId>16</queueId>
  <timestamp>1798779667377</timestamp>
  <startTime>1798779667427</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>def staging = [kubeCluster: &apos;staging&apos;]
def release = staging + [name: env.JOB_NAME]
def chart = release + [chart: &apos;chart&apos;]
node {
def result = helmLikeInstall(chart); input &apos;Paused&apos;; echo &quot;revision ${result.revision} of ${result.objects[0].kind}&quot;
}</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>PERFORMANCE_OPTIMIZED</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>4346432</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>193946743</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>664248846</long>
      </entry>
      <entry>
        <string>run</string>
        <long>3944281077</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>492957540</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>3213167972</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>6</iota>
    <head>1:6</head>
    <start>2</start>
    <done>false</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>false</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>