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
      <id>b581a5a393bb</id>
      <title>Install fixture-namespace/finished</title>
      <cluster>staging</cluster>
      <namespace>fixture-namespace</namespace>
      <name>finished</name>
      <action>INSTALL</action>
      <status>SUCCEEDED</status>
      <revision>1</revision>
      <chart>shop 1.2.3</chart>
      <changes>1 added</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
    <io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
      <format>1</format>
      <id>49b7d5e516da</id>
      <title>Plan fixture-namespace/finished</title>
      <cluster>staging</cluster>
      <namespace>fixture-namespace</namespace>
      <name>finished</name>
      <action>UPGRADE</action>
      <status>PLANNED</status>
      <revision>2</revision>
      <chart>shop 1.2.3</chart>
      <changes>1 changed</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
    <io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
      <format>1</format>
      <id>5c6a1241b213</id>
      <title>Upgrade fixture-namespace/finished</title>
      <cluster>staging</cluster>
      <namespace>fixture-namespace</namespace>
      <name>finished</name>
      <action>UPGRADE</action>
      <status>SUCCEEDED</status>
      <revision>2</revision>
      <chart>shop 1.2.3</chart>
      <changes>1 changed</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
  </actions>
  <queueId>2</queueId>
  <timestamp>1798779606596</timestamp>
  <startTime>1798779606623</startTime>
  <result>SUCCESS</result>
  <duration>31305</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>def staging = [kubeCluster: &apos;staging&apos;]
def release = staging + [name: env.JOB_NAME]
def chart = release + [chart: &apos;chart&apos;]
node {
helmLikeInstall(chart + [values: [message: &apos;first&apos;]])
planRelease(chart + [values: [message: &apos;second&apos;]])
helmLikeInstall(chart + [values: [message: &apos;second&apos;]])
}</script>
    <loadedScripts class="linked-hash-map"/>
    <durabilityHint>PERFORMANCE_OPTIMIZED</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>748417853</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>13048972061</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>2201245638</long>
      </entry>
      <entry>
        <string>run</string>
        <long>5899392602</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>12876295643</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>10</iota>
    <head>1:10</head>
    <done>true</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>true</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>