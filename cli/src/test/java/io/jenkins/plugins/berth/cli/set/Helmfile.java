package io.jenkins.plugins.berth.cli.set;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs Berth and the real Helmfile on one project, which has the chart {@code ./dump}. */
final class Helmfile {
    final Project project;
    Terminal terminal =
            new Terminal().withVariable("GREETING", "hello").withVariable("PATH", Project.pathWith(Program.KUSTOMIZE));

    Helmfile(Path directory, String files) {
        project = new Project(directory)
                .writeAll(
                        """
                >> dump/Chart.yaml
                {apiVersion: v2, name: dump, version: 0.1.0}
                >> dump/templates/dump.yaml
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: {{ .Release.Name }}, namespace: {{ .Release.Namespace }}}
                data:
                  values: {{ toJson .Values | quote }}
                """)
                .writeAll(files);
    }

    /** The line is split at spaces. */
    Outcome berth(String line) {
        return terminal.run(words("set " + line));
    }

    Outcome helmfile(String line) {
        ProcessBuilder helmfile = Program.HELMFILE
                .command(words(line))
                .directory(project.directory().toFile());
        helmfile.environment().put("GREETING", "hello");
        helmfile.environment().put("HOME", project.directory().toString());
        helmfile.environment().put("PATH", Project.pathWith(Program.HELM, Program.KUSTOMIZE));
        return Outcome.of(helmfile);
    }

    Object[] words(String line) {
        Path file = Stream.of("helmfile.yaml", "helmfile.yaml.gotmpl", "helmfile.d")
                .map(project.directory()::resolve)
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
        return Stream.concat(Stream.of(line.strip().split(" +")), Stream.of("-f", file))
                .toArray();
    }
}
