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
          <startTime>1798779639415</startTime>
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
          <startTime>1798779639661</startTime>
        </wf.a.TimingAction>
        <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
          <id>5</id>
        </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
        <s.a.WorkspaceActionImpl>
          <node>remote</node>
          <path>/agent__________________________________________________________________________________________________________________________________________________________________________________________________/workspace/lost-claim</path>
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
          <startTime>1798779639878</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>5</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4209.v83c4e257f1e9">
        <parentIds>
          <string>4</string>
        </parentIds>
        <id>5</id>
        <descriptorId>io.jenkins.plugins.berth.jenkins.hosts.ClaimAnsibleHostStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4209.v83c4e257f1e9">
          <arguments>
            <entry>
              <string>kubeCluster</string>
              <string>staging</string>
            </entry>
            <entry>
              <string>inventoryText</string>
              <string>rig ansible_user=u</string>
            </entry>
            <entry>
              <string>timeout</string>
              <string>800000h</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779640032</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>6</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4209.v83c4e257f1e9">
        <parentIds>
          <string>5</string>
        </parentIds>
        <id>6</id>
        <descriptorId>io.jenkins.plugins.berth.jenkins.hosts.ClaimAnsibleHostStep</descriptorId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779642606</startTime>
        </wf.a.TimingAction>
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
          <startTime>1798779642712</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
        <s.a.PauseAction>
          <cause>Input</cause>
          <startTime>1798779643126</startTime>
          <endTime>1798779644176</endTime>
        </s.a.PauseAction>
        <wf.a.ErrorAction plugin="workflow-api@1384.vdc05a_48f535f">
          <error class="org.jenkinsci.plugins.workflow.steps.FlowInterruptedException" plugin="workflow-step-api@710.v3e456cc85233">
            <stackTrace>
              <trace>io.jenkins.plugins.berth.jenkins.hosts.ClaimExecution$Block.lost(ClaimExecution.java:162)</trace>
              <trace>io.jenkins.plugins.berth.jenkins.hosts.BuildClaim.lambda$watch$0(BuildClaim.java:120)</trace>
              <trace>jenkins.util.ContextResettingExecutorService$1.run(ContextResettingExecutorService.java:28)</trace>
              <trace>jenkins.security.ImpersonatingExecutorService$1.run(ImpersonatingExecutorService.java:68)</trace>
              <trace>jenkins.util.ErrorLoggingExecutorService.lambda$wrap$0(ErrorLoggingExecutorService.java:51)</trace>
              <trace>java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)</trace>
              <trace>java.base/java.util.concurrent.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:635)</trace>
              <trace>java.base/java.lang.Thread.run(Thread.java:840)</trace>
            </stackTrace>
            <suppressedExceptions>
              <wf.a.ErrorAction_-ErrorId plugin="workflow-api@1384.vdc05a_48f535f">
                <stackTrace/>
                <suppressedExceptions class="empty-list"/>
                <uuid>0ad83217-3b95-4cf0-98c8-e125528c0409</uuid>
              </wf.a.ErrorAction_-ErrorId>
            </suppressedExceptions>
            <result>
              <name>ABORTED</name>
              <ordinal>4</ordinal>
              <color>ABORTED</color>
              <completeBuild>false</completeBuild>
            </result>
            <causes class="java.util.Arrays$ArrayList">
              <a class="jenkins.model.CauseOfInterruption-array">
                <io.jenkins.plugins.berth.jenkins.hosts.ClaimLost>
                  <reason>lost the claim on rig: it expired, was deleted or was taken over</reason>
                </io.jenkins.plugins.berth.jenkins.hosts.ClaimLost>
              </a>
            </causes>
            <actualInterruption>true</actualInterruption>
          </error>
        </wf.a.ErrorAction>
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
        <startId>6</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779644282</startTime>
        </wf.a.TimingAction>
        <wf.a.ErrorAction plugin="workflow-api@1384.vdc05a_48f535f">
          <error class="org.jenkinsci.plugins.workflow.steps.FlowInterruptedException" reference="../../../../../entry[6]/Tag/actions/wf.a.ErrorAction/error"/>
        </wf.a.ErrorAction>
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
        <startId>5</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779644549</startTime>
        </wf.a.TimingAction>
        <wf.a.ErrorAction plugin="workflow-api@1384.vdc05a_48f535f">
          <error class="org.jenkinsci.plugins.workflow.steps.FlowInterruptedException" reference="../../../../../entry[6]/Tag/actions/wf.a.ErrorAction/error"/>
        </wf.a.ErrorAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>10</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4209.v83c4e257f1e9">
        <parentIds>
          <string>9</string>
        </parentIds>
        <id>10</id>
        <startId>4</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779644647</startTime>
        </wf.a.TimingAction>
        <wf.a.ErrorAction plugin="workflow-api@1384.vdc05a_48f535f">
          <error class="org.jenkinsci.plugins.workflow.steps.FlowInterruptedException" reference="../../../../../entry[6]/Tag/actions/wf.a.ErrorAction/error"/>
        </wf.a.ErrorAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>11</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4209.v83c4e257f1e9">
        <parentIds>
          <string>10</string>
        </parentIds>
        <id>11</id>
        <startId>3</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779644762</startTime>
        </wf.a.TimingAction>
        <wf.a.ErrorAction plugin="workflow-api@1384.vdc05a_48f535f">
          <error class="org.jenkinsci.plugins.workflow.steps.FlowInterruptedException" reference="../../../../../entry[6]/Tag/actions/wf.a.ErrorAction/error"/>
        </wf.a.ErrorAction>
        <wf.a.ErrorAction plugin="workflow-api@1384.vdc05a_48f535f">
          <error class="org.jenkinsci.plugins.workflow.steps.FlowInterruptedException" reference="../../../../../entry[6]/Tag/actions/wf.a.ErrorAction/error"/>
        </wf.a.ErrorAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>12</string>
    <Tag plugin="workflow-support@989.va_20a_1a_57710a_">
      <node class="org.jenkinsci.plugins.workflow.graph.FlowEndNode" plugin="workflow-api@1384.vdc05a_48f535f">
        <parentIds>
          <string>11</string>
        </parentIds>
        <id>12</id>
        <startId>2</startId>
        <result>
          <name>ABORTED</name>
          <ordinal>4</ordinal>
          <color>ABORTED</color>
          <completeBuild>false</completeBuild>
        </result>
      </node>
      <actions>
        <wf.a.ErrorAction plugin="workflow-api@1384.vdc05a_48f535f">
          <error class="org.jenkinsci.plugins.workflow.steps.FlowInterruptedException" reference="../../../../../entry[6]/Tag/actions/wf.a.ErrorAction/error"/>
        </wf.a.ErrorAction>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798779644840</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
</linked-hash-map>