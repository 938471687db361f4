<?xml version="1.1" encoding="UTF-8"?>
<linked-hash-map>
  <entry>
    <string>2</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="org.jenkinsci.plugins.workflow.graph.FlowStartNode" plugin="workflow-api@1384.vdc05a_48f535f">
        <parentIds/>
        <id>2</id>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779668119</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>3</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4209.v83c4e257f1e9">
        <parentIds>
          <string>2</string>
        </parentIds>
        <id>3</id>
        <descriptorId>org.jenkinsci.plugins.workflow.support.steps.ExecutorStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779668485</startTime>
        </wf.a.TimingAction>
        <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
          <id>17</id>
        </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
        <s.a.WorkspaceActionImpl>
          <node>remote</node>
          <path>/agent__________________________________________________________________________________________________________________________________________________________________________________________________/workspace/holding-a-result</path>
          <labels class="sorted-set"/>
        </s.a.WorkspaceActionImpl>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>4</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4209.v83c4e257f1e9">
        <parentIds>
          <string>3</string>
        </parentIds>
        <id>4</id>
        <descriptorId>org.jenkinsci.plugins.workflow.support.steps.ExecutorStep</descriptorId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779668759</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>5</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4209.v83c4e257f1e9">
        <parentIds>
          <string>4</string>
        </parentIds>
        <id>5</id>
        <descriptorId>io.jenkins.plugins.berth.jenkins.release.HelmLikeInstallStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4209.v83c4e257f1e9">
          <arguments>
            <entry>
              <string>name</string>
              <string>holding-a-result</string>
            </entry>
            <entry>
              <string>kubeCluster</string>
              <string>staging</string>
            </entry>
            <entry>
              <string>chart</string>
              <string>chart</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779668901</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>6</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4209.v83c4e257f1e9">
        <parentIds>
          <string>5</string>
        </parentIds>
        <id>6</id>
        <descriptorId>org.jenkinsci.plugins.workflow.support.steps.input.InputStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4209.v83c4e257f1e9">
          <arguments>
            <entry>
              <string>message</string>
              <string>Paused</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779670844</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
        <s.a.PauseAction>
          <cause>Input</cause>
          <startTime>1798779670886</startTime>
          <endTime>0</endTime>
        </s.a.PauseAction>
      </actions>
    </Tag>
  </entry>
</linked-hash-map>