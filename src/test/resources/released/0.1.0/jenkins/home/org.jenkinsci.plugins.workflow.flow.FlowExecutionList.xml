<?xml version='1.1' encoding='UTF-8'?>
<list>
  <flow-owner plugin="workflow-job@1549.vc8d7f497b_22f">
    <job>in-claim</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1549.vc8d7f497b_22f">
    <job>in-cluster-claim</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1549.vc8d7f497b_22f">
    <job>waiting-claim</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1549.vc8d7f497b_22f">
    <job>in-replset</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1549.vc8d7f497b_22f">
    <job>in-mon-endpoint</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1549.vc8d7f497b_22f">
    <job>holding-a-result</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1549.vc8d7f497b_22f">
    <job>mid-rollback</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1549.vc8d7f497b_22f">
    <job>mid-upgrade</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1549.vc8d7f497b_22f">
    <job>mid-install</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1549.vc8d7f497b_22f">
    <job>mid-uninstall</job>
    <id>1</id>
  </flow-owner>
</list>