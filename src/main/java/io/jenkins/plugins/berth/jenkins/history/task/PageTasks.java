package io.jenkins.plugins.berth.jenkins.history.task;

import hudson.Extension;
import hudson.ExtensionList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The tasks that are running, and the last few that have ended, so that their pages can be opened again. */
@Extension
@Restricted(NoExternalUse.class)
public final class PageTasks {
    private static final int MOST_ENDED = 50;

    private final Map<String, PageTask> tasks = new LinkedHashMap<>();

    public static PageTasks get() {
        return ExtensionList.lookupSingleton(PageTasks.class);
    }

    public synchronized void add(String id, PageTask task) {
        tasks.put(id, task);
        List<String> ended = tasks.entrySet().stream()
                .filter(each -> !each.getValue().isRunning())
                .map(Map.Entry::getKey)
                .toList();
        ended.subList(0, Math.max(0, ended.size() - MOST_ENDED)).forEach(tasks::remove);
    }

    /** Empty too if the current user may not watch it. */
    public Optional<PageTask> find(String id) {
        return stored(id).filter(PageTask::mayWatch);
    }

    private synchronized Optional<PageTask> stored(String id) {
        return Optional.ofNullable(tasks.get(id));
    }
}
