package io.jenkins.plugins.berth.engine.claim;

import java.time.Instant;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A session is one use of a claim. A claim that is asked for again has several, and lasts until the last one ends. */
final class Sessions {
    private static final Pattern OF_PROCESS = Pattern.compile("pid:(\\d{1,18}):.*");

    private Sessions() {}

    static String newInThisProcess() {
        return thisProcess() + UUID.randomUUID();
    }

    /** A process on another machine counts as ended too; it notices, and stops. */
    static boolean hasEnded(String session) {
        Matcher process = OF_PROCESS.matcher(session);
        if (!process.matches() || session.startsWith(thisProcess())) {
            return false;
        }
        // A restarted container has the process id of its predecessor.
        long pid = Long.parseLong(process.group(1));
        return pid == ProcessHandle.current().pid() || ProcessHandle.of(pid).isEmpty();
    }

    private static String thisProcess() {
        ProcessHandle self = ProcessHandle.current();
        return "pid:" + self.pid() + ":"
                + self.info().startInstant().map(Instant::toEpochMilli).orElse(0L) + ":";
    }
}
