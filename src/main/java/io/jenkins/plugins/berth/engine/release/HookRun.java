package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;
import java.time.Instant;

/**
 * One execution of a hook.
 *
 * @param event such as {@code pre-upgrade}
 * @param log the last lines that its containers wrote, masked
 */
public record HookRun(String event, ObjectId object, boolean succeeded, Instant started, Instant completed, String log)
        implements Serializable {}
