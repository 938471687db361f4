package io.jenkins.plugins.berth.cli.sandbox;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Installs conda-forge's builds with micromamba, mamba or conda, which take the same arguments. */
record CondaSource(Path conda, Map<String, String> environment, Path log) implements ProgramSource {
    static List<String> arguments(String prefix) {
        return List.of(
                "create",
                "--yes",
                "--prefix",
                prefix,
                "--override-channels",
                "--channel",
                "conda-forge",
                "kubernetes-server=" + Programs.KUBERNETES_VERSION,
                "etcd=" + Programs.ETCD_VERSION);
    }

    @Override
    public String description() {
        return "with " + conda.getFileName();
    }

    @Override
    public void install(Path prefix) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(conda.toString()));
        command.addAll(arguments(prefix.toString()));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            if (process.waitFor() != 0) {
                throw new BerthException("it ended with status " + process.exitValue() + "; see " + log);
            }
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}
