package io.jenkins.plugins.berth.jenkins.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.program.ProgramCall;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A shell that somebody else starts, maybe in another container, seen through named pipes in a shared directory. */
final class PipedProcess extends Process implements Closeable {
    private static final List<String> PIPES = List.of("script", "in", "out", "err");

    private final Path directory;
    /** Writing ends of our own, so that opening the reading ends does not block. They close when the shell has ended. */
    private final List<Closeable> keepers = new CopyOnWriteArrayList<>();

    private final CompletableFuture<LaunchedPrograms.Exit> exit = new CompletableFuture<>();
    private InputStream output = InputStream.nullInputStream();
    private InputStream errors = InputStream.nullInputStream();
    private @Nullable Thread launch;

    PipedProcess(Path parent) throws IOException {
        directory = Files.createTempDirectory(Files.createDirectories(parent), "berth-program");
    }

    void start(LaunchedPrograms.Shell shell, String script) throws IOException {
        ProgramRunner.local(Map.of(), directory, line -> {})
                .run(ProgramCall.of("mkfifo", PIPES))
                .outputOfSuccess();
        output = reading("out");
        errors = reading("err");
        inBackground(() -> {
            try (OutputStream pipe = writing("script")) {
                pipe.write(script.getBytes(UTF_8));
            } catch (IOException e) {
                // The shell has ended, and its status tells.
            }
        });
        launch = inBackground(() -> {
            try {
                exit.complete(shell.run(directory.resolve("script").toString()));
            } catch (IOException | InterruptedException | RuntimeException e) {
                exit.complete(new LaunchedPrograms.Exit(-1, String.valueOf(e.getMessage())));
            } finally {
                keepers.forEach(PipedProcess::closeQuietly);
            }
        });
    }

    /** Whether the script has made an empty file of that name beside the pipes. */
    boolean hasMarked(String name) {
        return Files.exists(directory.resolve(name));
    }

    String launcherSaid() {
        return exit.join().said();
    }

    /** Blocks until the shell opens its end. */
    @Override
    public OutputStream getOutputStream() {
        return writing("in");
    }

    @Override
    public InputStream getInputStream() {
        return output;
    }

    @Override
    public InputStream getErrorStream() {
        return errors;
    }

    @Override
    public int waitFor() throws InterruptedException {
        try {
            return exit.get().status();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int exitValue() {
        if (!exit.isDone()) {
            throw new IllegalThreadStateException("still running");
        }
        return exit.join().status();
    }

    @Override
    public void destroy() {
        if (launch != null && !exit.isDone()) {
            launch.interrupt();
        }
    }

    @Override
    public void close() throws IOException {
        destroy();
        keepers.forEach(PipedProcess::closeQuietly);
        closeQuietly(output);
        for (String name : PIPES) {
            // Releases whoever still waits for the other end to be opened, and leaves nobody a chance to begin.
            Path pipe = directory.resolve(name);
            try (Closeable bothEnds = new RandomAccessFile(pipe.toFile(), "rw")) {
                Files.delete(pipe);
            }
        }
        try (Stream<Path> marks = Files.list(directory)) {
            for (Path mark : marks.toList()) {
                Files.delete(mark);
            }
        }
        Files.delete(directory);
    }

    private OutputStream writing(String pipe) {
        try {
            return Files.newOutputStream(directory.resolve(pipe), StandardOpenOption.WRITE);
        } catch (IOException e) {
            // It has been removed, so nobody is left to read.
            return OutputStream.nullOutputStream();
        }
    }

    private InputStream reading(String pipe) throws IOException {
        File file = directory.resolve(pipe).toFile();
        keepers.add(new RandomAccessFile(file, "rw"));
        // Unbuffered, Java 17 would try to seek in it.
        return new BufferedInputStream(new FileInputStream(file));
    }

    private static Thread inBackground(Runnable work) {
        Thread thread = new Thread(work, "berth program");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private static void closeQuietly(Closeable pipe) {
        try {
            pipe.close();
        } catch (IOException e) {
            // Nothing was written through it.
        }
    }
}
