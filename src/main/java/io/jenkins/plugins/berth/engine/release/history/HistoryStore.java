package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.history.internal.JobJournals;
import io.jenkins.plugins.berth.engine.release.history.live.RevisionContent;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The histories of all jobs. Keep one: it orders the writes to each release, and remembers what it has read. */
public final class HistoryStore {
    private final Map<Path, JobJournals> journals = new ConcurrentHashMap<>();

    private final @Nullable UnaryOperator<String> mac;

    /** Keeps no values, and so cannot tell from saved manifests that a secret has changed. */
    public HistoryStore() {
        mac = null;
    }

    /** Keeps values too. For the function, see {@link RevisionContent#keyedBy}. */
    public HistoryStore(UnaryOperator<String> mac) {
        this.mac = mac;
    }

    /**
     * The history of the job that has these folders. All of it is in them, so it follows a job that is moved.
     *
     * @param builds has a folder for each build, named by its number
     */
    public JobHistory of(Supplier<Path> job, Supplier<Path> builds) {
        return new JobHistory(this, new ReportFiles(job, builds));
    }

    /** For when a job has come to this folder or has left it. */
    public void forget(Path job) {
        journals.remove(job);
    }

    /** For when all jobs have been loaded anew. */
    public void forgetAll() {
        journals.clear();
    }

    /** In the form in which it is saved, and can be compared with what is saved. */
    RevisionContent keyed(RevisionContent content) {
        return mac == null ? new RevisionContent(content.manifest(), "") : content.keyedBy(mac);
    }

    JobJournals journalsOf(Path job) {
        return journals.computeIfAbsent(job, folder -> new JobJournals(folder.resolve(ReportFiles.FOLDER)));
    }
}
