package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The releases of some jobs, each once.
 *
 * @param problems the histories that could not be read, each with the cause
 */
public record Timelines(List<Timeline> all, List<String> problems) {
    private static final Comparator<Timeline.Part> LAST_USED_FIRST = Comparator.comparing(
                    (Timeline.Part part) -> JoinedParts.lastUse(part.history()))
            .reversed();

    public Timelines {
        all = List.copyOf(all);
        problems = List.copyOf(problems);
    }

    /** What other jobs did to these releases is part of them, as far as the viewer may read those jobs. */
    public static Timelines of(List<JobView> jobs) {
        List<Timeline.Part> own = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (JobView job : jobs) {
            try {
                // For one job it is cheap to notice files that somebody has restored or edited.
                List<ReleaseHistory> releases = jobs.size() == 1
                        ? job.history().releases()
                        : job.history().remembered();
                releases.forEach(release -> own.add(new Timeline.Part(job, release)));
            } catch (BerthException e) {
                problems.add(job.name() + ": " + e.getMessage());
            }
        }
        List<Timeline> joined = join(own, partsOf(jobsBeside(jobs)));
        return new Timelines(
                joined.stream()
                        .filter(timeline -> !timeline.entries().isEmpty())
                        .toList(),
                problems);
    }

    static Timeline of(JobView job, ReleaseHistory release) {
        Timeline.Part own = new Timeline.Part(job, release);
        List<JobView> jobs = new ArrayList<>(job.viewer().jobs());
        jobs.removeIf(other -> other.address().equals(job.address()));
        jobs.add(job);
        List<Timeline.Part> others = partsOf(jobs);
        others.removeIf(part -> part.job().equals(job)
                && part.history().target().key().equals(release.target().key()));
        return join(List.of(own), others).get(0);
    }

    private static List<JobView> jobsBeside(List<JobView> jobs) {
        List<JobView> all = jobs.isEmpty() ? jobs : jobs.get(0).viewer().jobs();
        if (all.equals(jobs)) {
            return List.of();
        }
        Set<String> addresses = jobs.stream().map(JobView::address).collect(Collectors.toSet());
        return all.stream().filter(job -> !addresses.contains(job.address())).toList();
    }

    private static List<Timeline.Part> partsOf(List<JobView> jobs) {
        List<Timeline.Part> parts = new ArrayList<>();
        for (JobView job : jobs) {
            try {
                job.history().remembered().forEach(release -> parts.add(new Timeline.Part(job, release)));
            } catch (BerthException unreadable) {
                // The job's own pages tell of it.
            }
        }
        return parts;
    }

    private static List<Timeline> join(List<Timeline.Part> own, List<Timeline.Part> others) {
        Map<ReleaseId, List<Timeline.Part>> ownByName = byName(own.stream());
        Map<ReleaseId, List<Timeline.Part>> othersByName = byName(others.stream()
                .filter(part -> ownByName.containsKey(part.history().target().release())));
        List<Timeline> timelines = new ArrayList<>();
        ownByName.forEach((release, parts) -> {
            int owned = parts.size();
            parts.sort(LAST_USED_FIRST);
            parts.addAll(othersByName.getOrDefault(release, List.of()));
            groups(parts).forEach((first, group) -> {
                if (first < owned) {
                    timelines.add(new Timeline(group));
                }
            });
        });
        return timelines;
    }

    private static Map<ReleaseId, List<Timeline.Part>> byName(Stream<Timeline.Part> parts) {
        return parts.collect(Collectors.groupingBy(
                part -> part.history().target().release(), Collectors.toCollection(ArrayList::new)));
    }

    /** Parts that share any sign, directly or through others, under the position of the first of them. */
    private static Map<Integer, List<Timeline.Part>> groups(List<Timeline.Part> parts) {
        if (parts.size() == 1) {
            return Map.of(0, parts);
        }
        int[] leader = IntStream.range(0, parts.size()).toArray();
        Map<Object, Integer> firstWith = new HashMap<>();
        for (int at = 0; at < parts.size(); at++) {
            for (Object sign : signsOf(parts.get(at))) {
                Integer earlier = firstWith.putIfAbsent(sign, at);
                if (earlier != null) {
                    int one = leaderOf(leader, earlier);
                    int other = leaderOf(leader, at);
                    leader[Math.max(one, other)] = Math.min(one, other);
                }
            }
        }
        Map<Integer, List<Timeline.Part>> groups = new HashMap<>();
        for (int at = 0; at < parts.size(); at++) {
            groups.computeIfAbsent(leaderOf(leader, at), any -> new ArrayList<>())
                    .add(parts.get(at));
        }
        return groups;
    }

    private static int leaderOf(int[] leader, int member) {
        int at = member;
        while (leader[at] != at) {
            at = leader[at];
        }
        return at;
    }

    /** Each of these shows that two records of a namespace and name are of the same cluster. */
    private static List<Object> signsOf(Timeline.Part part) {
        ReleaseHistory history = part.history();
        ClusterRef cluster = history.target().cluster();
        List<Object> signs = new ArrayList<>();
        if (!history.placement().clusterMark().isEmpty()) {
            signs.add(history.placement().clusterMark());
        }
        if (!cluster.name().isEmpty()) {
            signs.add(List.of("named", cluster.label()));
        } else if (cluster.hasCredentials() && !cluster.credentialsId().contains("$")) {
            // Two folders may each have credentials of their own under one ID.
            String address = part.job().address();
            String folder = address.substring(0, address.lastIndexOf('/', address.length() - 2) + 1);
            signs.add(List.of(folder, cluster.credentialsId(), cluster.label()));
        }
        for (Entry entry : history.entries()) {
            // A time in whole seconds could be that of two clusters' revisions.
            if (entry.madeRevision() && !entry.time().equals(entry.time().truncatedTo(ChronoUnit.SECONDS))) {
                signs.add(JoinedParts.RevisionKey.of(entry));
            }
        }
        return signs;
    }
}
