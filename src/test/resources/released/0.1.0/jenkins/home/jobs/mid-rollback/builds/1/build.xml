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
      <id>1e281b873499</id>
      <title>Install fixture-namespace/mid-rollback</title>
      <cluster>staging</cluster>
      <namespace>fixture-namespace</namespace>
      <name>mid-rollback</name>
      <action>INSTALL</action>
      <status>SUCCEEDED</status>
      <revision>1</revision>
      <chart>shop 1.2.3</chart>
      <changes>1 added</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
    <io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
      <format>1</format>
      <id>e3374bb01add</id>
      <title>Upgrade fixture-namespace/mid-rollback</title>
      <cluster>staging</cluster>
      <namespace>fixture-namespace</namespace>
      <name>mid-rollback</name>
      <action>UPGRADE</action>
      <status>SUCCEEDED</status>
      <revision>2</revision>
      <chart>shop 1.2.3</chart>
      <changes>1 changed</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
  </actions>
  <queueId>18</queueId>
  <timestamp>1798779671399</timestamp>
  <startTime>1798779671455</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>def staging = [kubeCluster: &apos;staging&apos;]
def release = staging + [name: env.JOB_NAME]
def chart = release + [chart: &apos;chart&apos;]
node {
helmLikeInstall(chart + [values: [message: &apos;good&apos;, gate: &apos;pre-rollback&apos;]])
helmLikeInstall(chart + [values: [message: &apos;bad&apos;]])
def result = rollbackRelease(release)
echo &quot;finished ${result.action} ${result.revision}&quot;
}</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>PERFORMANCE_OPTIMIZED</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>180868431</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>1443796115</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>775765880</long>
      </entry>
      <entry>
        <string>run</string>
        <long>4030926543</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>711251308</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>3005031027</long>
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