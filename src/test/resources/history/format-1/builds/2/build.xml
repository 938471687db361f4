<?xml version='1.1' encoding='UTF-8'?>
<build>
  <actions>
    <io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
      <format>1</format>
      <id>5a57d787a50c</id>
      <title>Plan prod/shop</title>
      <cluster>eu-west</cluster>
      <namespace>prod</namespace>
      <name>shop</name>
      <action>UPGRADE</action>
      <status>PLANNED</status>
      <revision>2</revision>
      <chart>shop 1.3.1</chart>
      <changes>1 changed</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
    <io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
      <format>1</format>
      <id>97bb601ac8d8</id>
      <title>Upgrade prod/shop</title>
      <cluster>eu-west</cluster>
      <namespace>prod</namespace>
      <name>shop</name>
      <action>UPGRADE</action>
      <status>SUCCEEDED</status>
      <revision>2</revision>
      <chart>shop 1.3.1</chart>
      <changes>1 changed</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
  </actions>
  <timestamp>1798204868026</timestamp>
  <result>SUCCESS</result>
  <duration>8065</duration>
</build>
