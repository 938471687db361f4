package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import hudson.Util;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.ListRequest;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.FormText;
import io.jenkins.plugins.berth.jenkins.execution.StepArguments;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** Lists the releases of a namespace or of the whole cluster. */
public final class ListReleasesStep extends ClusterStep {
    private static final long serialVersionUID = 1L;

    private boolean allNamespaces;
    private @Nullable String filter;
    private @Nullable String selector;
    private List<String> statuses = new ArrayList<>();
    private @Nullable String order;
    private boolean reverse;
    private @Nullable Integer offset;
    private @Nullable Integer limit;

    @DataBoundConstructor
    public ListReleasesStep() {}

    public boolean isAllNamespaces() {
        return allNamespaces;
    }

    @DataBoundSetter
    public void setAllNamespaces(boolean allNamespaces) {
        this.allNamespaces = allNamespaces;
    }

    public @Nullable String getFilter() {
        return filter;
    }

    @DataBoundSetter
    public void setFilter(@Nullable String filter) {
        this.filter = Util.fixEmptyAndTrim(filter);
    }

    public @Nullable String getSelector() {
        return selector;
    }

    @DataBoundSetter
    public void setSelector(@Nullable String selector) {
        this.selector = Util.fixEmptyAndTrim(selector);
    }

    public List<String> getStatuses() {
        return statuses;
    }

    @DataBoundSetter
    public void setStatuses(List<String> statuses) {
        this.statuses = new ArrayList<>(statuses);
    }

    public @Nullable String getOrder() {
        return order;
    }

    @DataBoundSetter
    public void setOrder(@Nullable String order) {
        this.order = Util.fixEmptyAndTrim(order);
    }

    public boolean isReverse() {
        return reverse;
    }

    @DataBoundSetter
    public void setReverse(boolean reverse) {
        this.reverse = reverse;
    }

    public @Nullable Integer getOffset() {
        return offset;
    }

    @DataBoundSetter
    public void setOffset(@Nullable Integer offset) {
        this.offset = offset;
    }

    public @Nullable Integer getLimit() {
        return limit;
    }

    @DataBoundSetter
    public void setLimit(@Nullable Integer limit) {
        this.limit = limit;
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        Connection connection = connection(build);
        ListRequest.Builder request =
                allNamespaces ? ListRequest.inAllNamespaces() : ListRequest.inNamespace(namespace(build, connection));
        request.filter(build.expand(filter))
                .selector(build.expand(selector))
                .statuses(statuses.stream().map(ListReleasesStep::status).collect(Collectors.toSet()))
                .reverse(reverse)
                .offset(offset == null ? 0 : offset)
                .limit(limit == null ? 0 : limit);
        if (order != null) {
            request.order(Arguments.choice("order", order, ListRequest.Order.class));
        }
        return StepResult.of(Results.of(build.onAgent(new ReleaseWork.Listing(connection, request.build()))));
    }

    private static RevisionStatus status(String text) {
        return Arguments.choice("a status", text, RevisionStatus.class);
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        private static final List<String> LISTS = List.of("statuses");

        @Override
        public String getFunctionName() {
            return "listReleases";
        }

        @Override
        public String getDisplayName() {
            return "List Helm releases";
        }

        /** What is listed is often uninstalled next, so a filter that got lost must not select everything. */
        @Override
        public Map<String, Object> customInstantiate(Map<String, Object> arguments) {
            refuseEmpty(arguments, "filter");
            refuseEmpty(arguments, "selector");
            return StepArguments.withLists(super.customInstantiate(arguments), LISTS);
        }

        @Override
        public Step newInstance(@Nullable StaplerRequest2 request, JSONObject form) throws FormException {
            return super.newInstance(request, StepArguments.withLists(form, LISTS));
        }

        @POST
        public FormValidation doCheckStatuses(@QueryParameter String value) {
            return FormText.checkAsTyped(value, text -> FormText.lines(text).forEach(ListReleasesStep::status));
        }

        @POST
        public ListBoxModel doFillOrderItems() {
            return Arguments.menu(ListRequest.Order.class);
        }
    }
}
