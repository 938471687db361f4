package io.jenkins.plugins.berth.jenkins.history;

import hudson.Util;
import hudson.model.Job;
import hudson.model.ModelObject;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.history.ClusterRef;
import io.jenkins.plugins.berth.engine.release.history.live.ClusterAccess;
import io.jenkins.plugins.berth.jenkins.history.task.PageTask;
import io.jenkins.plugins.berth.jenkins.history.task.PageTasks;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.ForwardToView;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerResponse2;
import org.kohsuke.stapler.interceptor.RequirePOST;
import org.kohsuke.stapler.verb.GET;

/**
 * A page with buttons that ask a cluster. Each answer gets an address, so that it can be reloaded and gone back to.
 * It lives for one request.
 */
@Restricted(NoExternalUse.class)
public abstract class AskingPage implements ModelObject {
    final Visit visit;

    /** Works out an answer. A {@link BerthException} is shown to the user. */
    interface Question {
        Answer ask(Function<Job<?, ?>, ClusterAccess> clusters) throws IOException;
    }

    /** An answer from what is saved. */
    interface Lookup {
        Answer find() throws IOException;
    }

    AskingPage(Visit visit) {
        this.visit = visit;
    }

    /** Relative to Jenkins' root. */
    abstract String address();

    /**
     * A program waits for the answer. A person waits too, unless it has to queue for an agent.
     *
     * @param permitted asked again whenever the answer is opened
     */
    final HttpResponse ask(String title, List<ClusterRef> clusters, BooleanSupplier permitted, Question question)
            throws InterruptedException {
        String user = Jenkins.getAuthentication2().getName();
        BooleanSupplier isAsker = () -> Jenkins.getAuthentication2().getName().equals(user) && permitted.getAsBoolean();
        String id = UUID.randomUUID().toString();
        PageTask task = new PageTask(title, new PageTask.Audience(isAsker, isAsker, address() + "result?id=" + id));
        PageTasks.get().add(keyOf(id), task);
        if (clusters.stream().anyMatch(PageTask::needsAgent) && !Answer.isWantedAsData()) {
            task.runInBackground(question::ask);
        } else {
            task.run(question::ask);
        }
        boolean stored = !task.isRunning() && task.result() instanceof Answer answer && answer.isAnAddress();
        return stored || Answer.isWantedAsData() ? outcomeOf(task) : HttpResponses.redirectTo("result?id=" + id);
    }

    final HttpResponse show(Lookup lookup) throws IOException {
        try {
            return lookup.find().from(this);
        } catch (BerthException e) {
            return Answer.problem(this, e, Map.of());
        }
    }

    final String keyOf(String taskId) {
        return address() + taskId;
    }

    final Optional<PageTask> task(@Nullable String id) {
        return PageTasks.get().find(keyOf(Util.fixNull(id)));
    }

    @GET
    public HttpResponse doResult(@QueryParameter String id) throws InterruptedException {
        PageTask task = task(id).orElse(null);
        if (task == null) {
            return new ForwardToView(this, "expired");
        }
        return task.isRunning()
                ? new ForwardToView(this, "progress").with("task", task).with("taskId", id)
                : outcomeOf(task);
    }

    @GET
    public HttpResponse doLog(@QueryParameter String id) {
        Optional<PageTask> task = task(id);
        boolean running = task.filter(PageTask::isRunning).isPresent();
        return Responses.json(
                StaplerResponse2.SC_OK,
                Map.of("running", running, "log", task.map(PageTask::log).orElse("")));
    }

    @RequirePOST
    public HttpResponse doAbort(@QueryParameter String id) {
        PageTask task = task(id).filter(PageTask::mayAbort).orElse(null);
        if (task == null) {
            return HttpResponses.forbidden();
        }
        task.abort(Jenkins.getAuthentication2().getName());
        return HttpResponses.redirectViaContextPath(task.address());
    }

    private HttpResponse outcomeOf(PageTask task) throws InterruptedException {
        Object result = task.result();
        return result instanceof Answer answer
                ? answer.from(this)
                : Answer.problem(this, (BerthException) result, Map.of("log", task.log()));
    }
}
