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
      <id>ef35b40ba150</id>
      <title>Install fixture-namespace/mid-uninstall</title>
      <cluster>staging</cluster>
      <namespace>fixture-namespace</namespace>
      <name>mid-uninstall</name>
      <action>INSTALL</action>
      <status>SUCCEEDED</status>
      <revision>1</revision>
      <chart>shop 1.2.3</chart>
      <changes>1 added</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
  </actions>
  <queueId>24</queueId>
  <timestamp>1798779694410</timestamp>
  <startTime>1798779694488</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>def staging = [kubeCluster: &apos;staging&apos;]
def release = staging + [name: env.JOB_NAME]
def chart = release + [chart: &apos;chart&apos;]
node {
helmLikeInstall(chart + [values: [gate: &apos;pre-delete&apos;]])
def result = uninstallRelease(release)
echo &quot;finished ${result.action} ${result.revision}&quot;
}</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>PERFORMANCE_OPTIMIZED</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>21321195</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>346873603</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>415698933</long>
      </entry>
      <entry>
        <string>run</string>
        <long>3523025062</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>705158198</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>3192705357</long>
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