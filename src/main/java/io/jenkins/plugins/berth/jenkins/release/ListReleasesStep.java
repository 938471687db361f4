package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import hudson.Util;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.ListRequest;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Choices;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.ReleasePlace;
import io.jenkins.plugins.berth.jenkins.part.Results;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Lists the releases of a namespace or of the whole cluster. */
public final class ListReleasesStep extends ClusterStep {
    private static final long serialVersionUID = 1L;

    private static final Argument<Boolean> ALL_NAMESPACES = Argument.flag("allNamespaces", "All namespaces");
    // What is listed is often uninstalled next, so a filter that got lost must not select everything.
    private static final Argument<String> FILTER =
            Argument.text("filter", "Name filter").neverEmpty();
    private static final Argument<String> SELECTOR =
            Argument.text("selector", "Label selector").neverEmpty();
    private static final Argument<List<String>> STATUSES =
            Argument.list("statuses", "Statuses").checkedBy(ListReleasesStep::statuses);
    private static final Argument<ListRequest.Order> ORDER = Argument.choice("order", "Order", ListRequest.Order.class);
    private static final Argument<Boolean> REVERSE = Argument.flag("reverse", "Reverse the order");
    private static final Argument<Integer> OFFSET = Argument.number("offset", "Releases to skip", 0);
    private static final Argument<Integer> LIMIT = Argument.number("limit", "Most releases to return", 0);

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

    public void setStatuses(List<String> statuses) {
        this.statuses = new ArrayList<>(statuses);
    }

    @DataBoundSetter
    public void setStatuses(Object statuses) {
        setStatuses(STATUSES.stored(statuses));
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
        ReleasePlace place = ReleasePlace.of(build);
        Connection connection = place.connection();
        ListRequest.Builder request =
                build.get(ALL_NAMESPACES) ? ListRequest.inAllNamespaces() : ListRequest.inNamespace(place.namespace());
        request.filter(build.get(FILTER))
                .selector(build.get(SELECTOR))
                .statuses(statuses(build.get(STATUSES)))
                .reverse(build.get(REVERSE));
        build.find(OFFSET).ifPresent(request::offset);
        build.find(LIMIT).ifPresent(request::limit);
        build.find(ORDER).ifPresent(request::order);
        return StepResult.of(Results.of(build.onAgent(new ReleaseWork.Listing(connection, request.build()))));
    }

    private static Set<RevisionStatus> statuses(List<String> names) {
        return names.stream()
                .map(name -> Choices.read(name, RevisionStatus.class))
                .collect(Collectors.toSet());
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "listReleases";
        }

        @Override
        public String getDisplayName() {
            return "List Helm releases";
        }

        @Override
        public Form form() {
            return ClusterArguments.FORM
                    .then(ALL_NAMESPACES, FILTER, SELECTOR, STATUSES)
                    .fold("Order and paging", ORDER, REVERSE, OFFSET, LIMIT);
        }
    }
}
