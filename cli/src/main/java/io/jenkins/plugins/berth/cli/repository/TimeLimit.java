package io.jenkins.plugins.berth.cli.repository;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import picocli.CommandLine.Option;

/** The {@code --timeout} of an index's download, as a mixin. */
final class TimeLimit {
    @Option(names = "--timeout", paramLabel = "DURATION", description = "How long an index may take. Default: 2m.")
    private Duration limit = Duration.ofMinutes(2);

    void run(Runnable download) {
        ExecutorService thread = Executors.newSingleThreadExecutor();
        try {
            thread.submit(download).get(limit.isZero() ? Long.MAX_VALUE : limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new BerthException("the index took longer than --timeout allows", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        } finally {
            thread.shutdownNow();
        }
    }
}
