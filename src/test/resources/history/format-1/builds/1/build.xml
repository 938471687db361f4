<?xml version='1.1' encoding='UTF-8'?>
<build>
  <actions>
    <io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
      <format>1</format>
      <id>93dc9f5c2ddd</id>
      <title>Install prod/shop</title>
      <cluster>eu-west</cluster>
      <namespace>prod</namespace>
      <name>shop</name>
      <action>INSTALL</action>
      <status>SUCCEEDED</status>
      <revision>1</revision>
      <chart>shop 1.3.0</chart>
      <changes>4 added</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
  </actions>
  <timestamp>1798204858142</timestamp>
  <result>SUCCESS</result>
  <duration>9663</duration>
</build>
