package io.jenkins.plugins.berth.cli.sandbox;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;

/** Makes commands take turns, whether they are threads or processes. A holder that dies gives the lock up. */
final class LockFile {
    private static final Duration TIMEOUT = Duration.ofMinutes(30);

    interface Work {
        void run() throws IOException, InterruptedException;
    }

    private LockFile() {}

    static void holding(Path file, Work work) throws IOException, InterruptedException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            Poll.until("another command to release " + file, TIMEOUT, () -> tryLock(channel));
            work.run();
        }
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldByAnotherThread) {
            return false;
        }
    }
}
