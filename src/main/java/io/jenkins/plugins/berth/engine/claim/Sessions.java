package io.jenkins.plugins.berth.engine.claim;

import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A session is one use of a claim. A claim that is asked for again has several, and lasts until the last one ends. */
final class Sessions {
    private static final Pattern OF_PROCESS = Pattern.compile("pid:(\\d{1,18}):.*");

    private Sessions() {}

    static String newInThisProcess() {
        return "pid:" + ProcessHandle.current().pid() + ":" + UUID.randomUUID();
    }

    /** A process on another machine counts as ended too; it notices, and stops. */
    static boolean hasEnded(String session) {
        Matcher process = OF_PROCESS.matcher(session);
        return process.matches()
                && ProcessHandle.of(Long.parseLong(process.group(1))).isEmpty();
    }
}
