<?xml version='1.1' encoding='UTF-8'?>
<build>
  <actions>
    <io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
      <format>1</format>
      <id>b02c540a57d2</id>
      <title>Upgrade prod/shop</title>
      <cluster>eu-west</cluster>
      <namespace>prod</namespace>
      <name>shop</name>
      <action>UPGRADE</action>
      <status>ROLLED_BACK</status>
      <revision>4</revision>
      <chart>shop 1.4.0</chart>
      <changes>1 changed</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
  </actions>
  <timestamp>1798204878539</timestamp>
  <result>FAILURE</result>
  <duration>6469</duration>
</build>
