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
          <startTime>1798779621365</startTime>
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
          <startTime>1798779625540</startTime>
        </wf.a.TimingAction>
        <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
          <id>3</id>
        </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
        <s.a.WorkspaceActionImpl>
          <node>remote</node>
          <path>/agent__________________________________________________________________________________________________________________________________________________________________________________________________/workspace/finished</path>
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
          <startTime>1798779626258</startTime>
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
              <string>finished</string>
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
                  <string>first</string>
                </entry>
              </linked-hash-map>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779626584</startTime>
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
        <descriptorId>io.jenkins.plugins.berth.jenkins.release.PlanReleaseStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4209.v83c4e257f1e9">
          <arguments>
            <entry>
              <string>name</string>
              <string>finished</string>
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
                  <string>second</string>
                </entry>
              </linked-hash-map>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779632806</startTime>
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
        <descriptorId>io.jenkins.plugins.berth.jenkins.release.HelmLikeInstallStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4209.v83c4e257f1e9">
          <arguments>
            <entry>
              <string>name</string>
              <string>finished</string>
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
                  <string>second</string>
                </entry>
              </linked-hash-map>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779635232</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>8</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4209.v83c4e257f1e9">
        <parentIds>
          <string>7</string>
        </parentIds>
        <id>8</id>
        <startId>4</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779636902</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>9</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4209.v83c4e257f1e9">
        <parentIds>
          <string>8</string>
        </parentIds>
        <id>9</id>
        <startId>3</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779637115</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>10</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="org.jenkinsci.plugins.workflow.graph.FlowEndNode" plugin="workflow-api@1384.vdc05a_48f535f">
        <parentIds>
          <string>9</string>
        </parentIds>
        <id>10</id>
        <startId>2</startId>
        <result>
          <name>SUCCESS</name>
          <ordinal>0</ordinal>
          <color>BLUE</color>
          <completeBuild>true</completeBuild>
        </result>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779637201</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
</linked-hash-map>