package io.jenkins.plugins.berth.cli.sandbox.node;

import java.time.Duration;
import java.util.OptionalInt;

/** The runs of a script's container, one after the other. Pure. */
record Timeline(Script script, String restartPolicy) {
    private static final Duration SHOWN_AS_ENDED = Duration.ofMillis(300);
    private static final int MOST_DOUBLINGS = 8;

    /** The stage some time after the first start. */
    Stage.Timed after(Duration elapsed) {
        Duration rest = elapsed;
        for (int restarts = 0; ; restarts++) {
            OptionalInt exitCode = script.exitCodeOfRun(restarts);
            Duration life = restartsOnSuccess() && exitCode.isEmpty() ? Annotations.NEVER : script.runTime();
            if (rest.compareTo(life) < 0) {
                return running(rest, life, restarts);
            }
            int status = exitCode.orElse(0);
            if (restartPolicy.equals("Never") || (status == 0 && !restartsOnSuccess())) {
                return new Stage.Timed(new Stage.Exited(status), restarts, Annotations.NEVER);
            }
            rest = rest.minus(life);
            if (rest.compareTo(SHOWN_AS_ENDED) < 0) {
                return new Stage.Timed(new Stage.Crashed(status), restarts, SHOWN_AS_ENDED.minus(rest));
            }
            rest = rest.minus(SHOWN_AS_ENDED);
            Duration backOff = backOffAfter(restarts);
            if (rest.compareTo(backOff) < 0) {
                return new Stage.Timed(new Stage.BackingOff(status, backOff), restarts, backOff.minus(rest));
            }
            rest = rest.minus(backOff);
        }
    }

    private Stage.Timed running(Duration age, Duration life, int restarts) {
        boolean ready = age.compareTo(script.readyAfter()) >= 0;
        Duration change = ready || life.compareTo(script.readyAfter()) < 0 ? life : script.readyAfter();
        return new Stage.Timed(new Stage.Running(ready), restarts, change.minus(age));
    }

    /** As with a kubelet, the first restart is at once. The back-off doubles from one second, not ten, to save time. */
    private static Duration backOffAfter(int restarts) {
        return restarts == 0 ? Duration.ZERO : Duration.ofSeconds(1L << Math.min(restarts - 1, MOST_DOUBLINGS));
    }

    private boolean restartsOnSuccess() {
        return restartPolicy.equals("Always") && !script.container().runsFirst();
    }
}
