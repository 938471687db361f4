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
          <startTime>1798779672419</startTime>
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
          <startTime>1798779672822</startTime>
        </wf.a.TimingAction>
        <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
          <id>19</id>
        </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
        <s.a.WorkspaceActionImpl>
          <node>remote</node>
          <path>/agent__________________________________________________________________________________________________________________________________________________________________________________________________/workspace/mid-rollback</path>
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
          <startTime>1798779673067</startTime>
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
              <string>mid-rollback</string>
            </entry>
            <entry>
              <string>kubeCluster</string>
              <string>staging</string>
            </entry>
            <entry>
              <string>chart</string>
              <string>chart</string>
            </entry>
            <entry>
              <string>values</string>
              <linked-hash-map>
                <entry>
                  <string>message</string>
                  <string>good</string>
                </entry>
                <entry>
                  <string>gate</string>
                  <string>pre-rollback</string>
                </entry>
              </linked-hash-map>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779673288</startTime>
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
        <descriptorId>io.jenkins.plugins.berth.jenkins.release.HelmLikeInstallStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4209.v83c4e257f1e9">
          <arguments>
            <entry>
              <string>name</string>
              <string>mid-rollback</string>
            </entry>
            <entry>
              <string>kubeCluster</string>
              <string>staging</string>
            </entry>
            <entry>
              <string>chart</string>
              <string>chart</string>
            </entry>
            <entry>
              <string>values</string>
              <linked-hash-map>
                <entry>
                  <string>message</string>
                  <string>bad</string>
                </entry>
              </linked-hash-map>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779677071</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>7</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4209.v83c4e257f1e9">
        <parentIds>
          <string>6</string>
        </parentIds>
        <id>7</id>
        <descriptorId>io.jenkins.plugins.berth.jenkins.release.RollbackReleaseStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4209.v83c4e257f1e9">
          <arguments>
            <entry>
              <string>name</string>
              <string>mid-rollback</string>
            </entry>
            <entry>
              <string>kubeCluster</string>
              <string>staging</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779679368</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
</linked-hash-map>