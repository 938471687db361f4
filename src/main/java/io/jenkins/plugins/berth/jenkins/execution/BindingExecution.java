package io.jenkins.plugins.berth.jenkins.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import hudson.FilePath;
import hudson.console.ConsoleLogFilter;
import hudson.model.TaskListener;
import hudson.slaves.WorkspaceList;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.BodyInvoker;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Performs a block step whose result is a {@link Binding}, runs its body with that, and deletes its files. */
@Restricted(NoExternalUse.class)
public final class BindingExecution extends AgentExecution {
    private static final long serialVersionUID = 1L;

    private volatile boolean inBody;
    private volatile @Nullable String files;

    public BindingExecution(AgentStep step, StepContext context) {
        super(step, context);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback hears how the body ends.
    protected void proceed(Build build, StepResult result) throws IOException, InterruptedException {
        Binding binding = (Binding) result.value();
        StepContext context = getContext();
        Map<String, String> variables = new TreeMap<>(binding.variables);
        if (!binding.files.isEmpty()) {
            files = writeFiles(build, binding, variables).getRemote();
        }
        BodyInvoker body = context.newBodyInvoker()
                .withContext(EnvironmentExpander.merge(
                        context.get(EnvironmentExpander.class), new BoundVariables(variables, binding.secretVariables)))
                .withContext(BodyInvoker.mergeConsoleLogFilters(
                        context.get(ConsoleLogFilter.class), SecretMask.of(binding.masked)))
                .withCallback(afterBody());
        inBody = true;
        body.start();
    }

    private static FilePath writeFiles(Build build, Binding binding, Map<String, String> variables)
            throws IOException, InterruptedException {
        FilePath temporary = Objects.requireNonNull(WorkspaceList.tempDir(Objects.requireNonNull(build.workspace())));
        // The same folder at every attempt, so that one cut short leaves no key behind.
        FilePath folder = temporary.child("berth-" + build.operationId());
        folder.mkdirs();
        folder.chmod(0700);
        for (Binding.PrivateFile wanted : binding.files) {
            FilePath file = folder.child(wanted.name());
            file.write(wanted.content(), UTF_8.name());
            file.chmod(0600);
            variables.put(wanted.variable(), file.getRemote());
        }
        return folder;
    }

    @Override
    protected void cleanUp(TaskListener listener) {
        String folder = files;
        if (folder != null) {
            Chores.delete(listener, connectedWorkspace(), folder);
        }
    }

    @Override
    public void onResume() {
        if (!inBody || isAfterBody()) {
            super.onResume();
        }
    }

    @Override
    public void stop(Throwable cause) throws Exception {
        if (inBody) {
            getContext().onFailure(cause);
        } else {
            super.stop(cause);
        }
    }

    /** Ends the blocks of builds that were paused under version 0.1.0. It cannot wait without blocking the Pipeline. */
    static final class DeleteFolder extends BodyExecutionCallback.TailCall {
        private static final long serialVersionUID = 1L;

        private final String path;

        DeleteFolder(String path) {
            this.path = path;
        }

        @Override
        protected void finished(StepContext context) throws IOException, InterruptedException {
            TaskListener listener = Objects.requireNonNull(context.get(TaskListener.class));
            FilePath workspace = context.get(FilePath.class);
            StepThreads.get().execute(() -> Chores.delete(listener, workspace, path));
        }
    }
}
