<?xml version='1.1' encoding='UTF-8'?>
<io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration>
  <clusters>
    <io.jenkins.plugins.berth.jenkins.cluster.NamedCluster>
      <name>staging</name>
      <credentialsId>cluster</credentialsId>
      <namespace>fixture-namespace</namespace>
    </io.jenkins.plugins.berth.jenkins.cluster.NamedCluster>
    <io.jenkins.plugins.berth.jenkins.cluster.NamedCluster>
      <name>unused</name>
      <serverUrl>https://127.0.0.1:1</serverUrl>
      <caCertificate>first line
second line</caCertificate>
      <kubeContext>context</kubeContext>
    </io.jenkins.plugins.berth.jenkins.cluster.NamedCluster>
  </clusters>
</io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration>