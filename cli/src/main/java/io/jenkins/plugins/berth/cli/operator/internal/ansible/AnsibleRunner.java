package io.jenkins.plugins.berth.cli.operator.internal.ansible;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.cli.operator.internal.cache.ResourceKey;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Automation;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;

/** Runs the real {@code ansible-runner}, in a private folder per resource. */
public final class AnsibleRunner implements AutoCloseable {
    public record Run(
            ResourceKey key,
            Automation automation,
            Map<String, Object> variables,
            String kubeconfig,
            int verbosity,
            int artifactsKept) {}

    private static final String PROGRAM = "ansible-runner";

    private final Map<String, String> environment;
    private final String ansibleArgs;
    private final RunReport.Detail detail;
    private final Path workFolder;
    private final Map<ResourceKey, Path> folders = new ConcurrentHashMap<>();
    private final Set<Process> running = ConcurrentHashMap.newKeySet();

    public AnsibleRunner(Map<String, String> environment, String ansibleArgs, RunReport.Detail detail) {
        this.environment = environment;
        this.ansibleArgs = ansibleArgs;
        this.detail = detail;
        try {
            workFolder = Files.createTempDirectory("berth-operator-");
        } catch (IOException e) {
            throw new BerthException("cannot create a work folder; is the temporary folder writable? " + e, e);
        }
    }

    public Path workFolder() {
        return workFolder;
    }

    public String version() {
        try {
            Process process = process(List.of(PROGRAM, "--version")).start();
            return new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new BerthException("cannot start ansible-runner; install it and Ansible, and put them on PATH", e);
        }
    }

    public RunResult run(Run run, Events events) throws InterruptedException {
        Path folder = folders.computeIfAbsent(run.key(), this::folderOf);
        Path kubeconfig = folder.resolve("kubeconfig");
        try {
            Files.createDirectories(folder.resolve("env"));
            Files.createDirectories(folder.resolve("project"));
            Files.writeString(kubeconfig, run.kubeconfig());
            Files.writeString(folder.resolve("env/extravars"), Json.write(run.variables()));
            Files.writeString(folder.resolve("env/cmdline"), ansibleArgs);
            ProcessBuilder command = process(command(run, folder));
            command.environment().put("KUBECONFIG", kubeconfig.toString());
            command.environment().put("K8S_AUTH_KUBECONFIG", kubeconfig.toString());
            return follow(command.start(), new RunReport(detail, events));
        } catch (IOException e) {
            return RunResult.failed("cannot run ansible-runner: " + e.getMessage());
        }
    }

    /** Deletes only what a run has made: a key may come from a dependent's annotation, which can hold any text. */
    public void forget(ResourceKey key) {
        Path folder = folders.remove(key);
        if (folder != null) {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    /** Ends the runs that are still going, with everything they started. */
    public void kill() {
        running.forEach(AnsibleRunner::kill);
    }

    @Override
    public void close() {
        kill();
        FileUtils.deleteQuietly(workFolder.toFile());
    }

    private static void kill(Process process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    private RunResult follow(Process process, RunReport report) throws IOException, InterruptedException {
        running.add(process);
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8))) {
            // A stop that came just before this process was listed has missed it, and reading ignores interrupts.
            throwIfInterrupted();
            process.getOutputStream().close();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                report.read(line);
            }
            throwIfInterrupted();
            return report.result(process.waitFor());
        } finally {
            running.remove(process);
            if (process.isAlive()) {
                kill(process);
            }
        }
    }

    private static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException("the run was ended");
        }
    }

    private List<String> command(Run run, Path folder) throws IOException {
        List<String> command = new ArrayList<>(List.of(PROGRAM, "run", folder.toString(), "--json"));
        command.addAll(List.of("--inventory", inventory(folder).toString()));
        command.addAll(List.of("--rotate-artifacts", Integer.toString(run.artifactsKept())));
        if (run.verbosity() > 0) {
            command.add("-" + "v".repeat(run.verbosity()));
        }
        if (run.automation() instanceof Automation.Playbook playbook) {
            command.addAll(List.of("--playbook", playbook.file().toString()));
        } else if (run.automation() instanceof Automation.Role role) {
            String others = environment.getOrDefault("ANSIBLE_ROLES_PATH", "");
            command.addAll(List.of(
                    "--hosts",
                    "localhost",
                    "--role",
                    role.folder().getFileName().toString()));
            command.addAll(List.of("--roles-path", role.folder().getParent() + (others.isEmpty() ? "" : ":" + others)));
            // The play that the runner writes around a role would otherwise override this setting.
            if ("explicit".equals(environment.get("ANSIBLE_GATHERING"))) {
                command.add("--role-skip-facts");
            }
        }
        return command;
    }

    private Path inventory(Path folder) throws IOException {
        String given = environment.getOrDefault("ANSIBLE_INVENTORY", "");
        if (!given.isEmpty()) {
            return Path.of(given).toAbsolutePath();
        }
        String virtualEnv = environment.getOrDefault("VIRTUAL_ENV", "");
        String python = virtualEnv.isEmpty() ? "{{ ansible_playbook_python }}" : virtualEnv + "/bin/python3";
        Map<String, Object> localhost = Map.of("ansible_connection", "local", "ansible_python_interpreter", python);
        return Files.writeString(
                folder.resolve("inventory.json"),
                Json.write(Map.of("all", Map.of("hosts", Map.of("localhost", localhost)))));
    }

    private ProcessBuilder process(List<String> command) {
        ProcessBuilder process = new ProcessBuilder(command).redirectErrorStream(true);
        process.environment().putAll(environment);
        return process;
    }

    private Path folderOf(ResourceKey key) {
        return workFolder
                .resolve(key.kind().qualifiedName() + "_" + key.kind().version())
                .resolve(key.namespace())
                .resolve(key.name());
    }
}
