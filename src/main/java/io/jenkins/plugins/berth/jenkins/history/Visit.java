package io.jenkins.plugins.berth.jenkins.history;

import hudson.Util;
import hudson.model.Item;
import hudson.model.ItemGroup;
import hudson.model.Job;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.history.ClusterRef;
import io.jenkins.plugins.berth.engine.release.history.JobHistory;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Row;
import io.jenkins.plugins.berth.engine.release.history.Viewer;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import io.jenkins.plugins.berth.jenkins.cluster.NamedCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.springframework.security.access.AccessDeniedException;

/** The jobs and their histories as the current user may see them. Each request makes its own. */
final class Visit implements Viewer {
    private static final Pattern BUILD_NAME = Pattern.compile("(.+) #([0-9]+)");

    private final Histories histories = Histories.get();
    private final Map<String, Job<?, ?>> byAddress = new ConcurrentHashMap<>();
    private final Map<String, Optional<String>> addressesByName = new ConcurrentHashMap<>();
    private final Map<String, String> environments = BerthConfiguration.get().getClusters().stream()
            .collect(Collectors.toMap(
                    NamedCluster::getName,
                    cluster -> Util.fixNull(cluster.getEnvironment()),
                    (first, second) -> first));
    private final String root = Util.fixNull(Jenkins.get().getRootUrl());
    private @Nullable List<JobView> all;

    JobView viewOf(Job<?, ?> job) {
        return viewOf(job, histories.tidyHistoryOf(job));
    }

    /** Asks the visit that made the view, since the rows of a kept answer come from an earlier request. */
    static Job<?, ?> jobOf(JobView view) {
        return Objects.requireNonNull(((Visit) view.viewer()).byAddress.get(view.address()));
    }

    /** Saved values are for those who could read them from the cluster with the credentials of their job. */
    static boolean maySeeValuesOf(Row row) {
        return ReleasePermissions.mayInspect(jobOf(row.job()));
    }

    /** Those below the folder that have deployed. */
    List<JobView> jobsIn(ItemGroup<?> folder) {
        if (folder instanceof Jenkins && all != null) {
            return all;
        }
        List<JobView> jobs = new ArrayList<>();
        for (Job<?, ?> job : folder.allItems(Job.class)) {
            JobHistory history = histories.tidyHistoryOf(job);
            if (hasReleases(history)) {
                jobs.add(viewOf(job, history));
            }
        }
        if (folder instanceof Jenkins) {
            all = jobs;
        }
        return jobs;
    }

    /** One that cannot be read counts, so that its page can say so. */
    static boolean hasReleases(JobHistory history) {
        try {
            return !history.isEmpty();
        } catch (BerthException unreadable) {
            return true;
        }
    }

    @Override
    public List<JobView> jobs() {
        return jobsIn(Jenkins.get());
    }

    @Override
    public String environmentOf(ClusterRef cluster) {
        return environments.getOrDefault(cluster.name(), "");
    }

    @Override
    public boolean isOfThisJenkins(Provenance provenance) {
        return provenance.url().isEmpty()
                ? !provenance.build().isEmpty()
                : provenance.url().startsWith(root);
    }

    /** Anybody who can write to the cluster can write a provenance, so its address is compared and never shown. */
    @Override
    public Optional<String> addressOfBuild(Provenance provenance) {
        Matcher name = BUILD_NAME.matcher(provenance.build());
        if (!name.matches() || !isOfThisJenkins(provenance)) {
            return Optional.empty();
        }
        return addressesByName
                .computeIfAbsent(name.group(1), Visit::addressOfJob)
                .map(job -> job + name.group(2) + "/");
    }

    private static Optional<String> addressOfJob(String fullName) {
        try {
            return Optional.ofNullable(Jenkins.get().getItemByFullName(fullName, Job.class))
                    .map(job -> addressOf(job));
        } catch (AccessDeniedException e) {
            return Optional.empty();
        }
    }

    /** Unlike {@link Item#getUrl}, it does not depend on the view through which the request came. */
    static String addressOf(Item item) {
        return (item.getParent() instanceof Item parent ? addressOf(parent) : "") + item.getShortUrl();
    }

    private JobView viewOf(Job<?, ?> job, JobHistory history) {
        JobView view = new JobView(job.getFullDisplayName(), addressOf(job), history, this);
        byAddress.put(view.address(), job);
        return view;
    }
}
