package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.XmlFile;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/** The open and recent claims of this controller's builds. It outlasts restarts, so that none is left behind. */
final class ClaimLedger {
    private static final Logger LOGGER = Logger.getLogger(ClaimLedger.class.getName());
    private static final int RECENT = 200;
    private static final Duration LONGEST_KEPT = Duration.ofDays(30);

    private final XmlFile file;
    private final Map<String, ClaimUse> byKey = new LinkedHashMap<>();

    ClaimLedger(File path) {
        file = new XmlFile(Jenkins.XSTREAM2, path);
        try {
            if (file.exists()) {
                Stream.of((ClaimUse[]) file.read()).forEach(use -> byKey.put(use.key, use));
            }
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, "cannot read the recent claims in " + file, e);
        }
    }

    /** The oldest first. */
    synchronized List<ClaimUse> all() {
        return List.copyOf(byKey.values());
    }

    synchronized Optional<ClaimUse> of(String holderId) {
        return Optional.ofNullable(byKey.get(holderId.replaceFirst("/.*", "")))
                .filter(use -> use.holderId.equals(holderId));
    }

    /** The use that an earlier attempt began, or else this one. */
    synchronized ClaimUse open(ClaimUse fresh) {
        ClaimUse use = byKey.computeIfAbsent(fresh.key, key -> fresh);
        use.until = 0;
        return use;
    }

    synchronized void noteCandidates(ClaimUse use, List<String> names) {
        byKey.values().stream().filter(use::asksLike).forEach(older -> older.candidates = new ArrayList<>());
        use.candidates = new ArrayList<>(names.subList(0, Math.min(names.size(), HostPoolsPage.MOST_FREE_HOSTS)));
    }

    synchronized void moved(String from, String to) {
        List<ClaimUse> uses =
                byKey.values().stream().filter(use -> use.job.equals(from)).toList();
        uses.forEach(use -> use.job = to);
        if (!uses.isEmpty()) {
            save();
        }
    }

    synchronized void save() {
        long cutOff = System.currentTimeMillis() - LONGEST_KEPT.toMillis();
        byKey.values().removeIf(use -> !use.isOpen() && use.until < cutOff);
        byKey.values().stream()
                .filter(use -> !use.isOpen() && !use.isUntidy() && use.candidates.isEmpty())
                .sorted(Comparator.<ClaimUse>comparingLong(use -> use.until).reversed())
                .skip(RECENT)
                .toList()
                .forEach(use -> byKey.remove(use.key));
        try {
            file.write(byKey.values().toArray(ClaimUse[]::new));
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, "cannot save the recent claims in " + file, e);
        }
    }
}
