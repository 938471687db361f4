<?xml version='1.1' encoding='UTF-8'?>
<build>
  <actions>
    <io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
      <format>1</format>
      <id>59b21eccba60</id>
      <title>Install staging/shop</title>
      <cluster>eu-west</cluster>
      <namespace>staging</namespace>
      <name>shop</name>
      <action>INSTALL</action>
      <status>SUCCEEDED</status>
      <revision>1</revision>
      <chart>shop 1.4.1</chart>
      <changes>4 added</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
    <io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
      <format>1</format>
      <id>64f9d755b70c</id>
      <title>Upgrade prod/shop</title>
      <cluster>eu-west</cluster>
      <namespace>prod</namespace>
      <name>shop</name>
      <action>UPGRADE</action>
      <status>SUCCEEDED</status>
      <revision>6</revision>
      <chart>shop 1.4.1</chart>
      <changes>3 changed</changes>
    </io.jenkins.plugins.berth.jenkins.history.DeploymentAction>
  </actions>
  <timestamp>1798204885135</timestamp>
  <result>SUCCESS</result>
  <duration>7968</duration>
</build>
