package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.manifests.PostRenderRequest;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The flags that change a chart's output, as a mixin. */
public final class PostRenderOptions {
    @Option(
            names = "--patch",
            paramLabel = "FILE",
            description = "A strategic merge patch, or items of a kustomization's patches; may be repeated.")
    private List<String> patches = new ArrayList<>();

    @Option(
            names = "--post-renderer",
            paramLabel = "PROGRAM",
            description = "A program that reads the rendered objects and prints them changed.")
    private String program = "";

    @Option(
            names = "--post-renderer-args",
            paramLabel = "ARGUMENT",
            description = "An argument for that program; may be repeated.",
            parameterConsumer = AnyWord.class)
    private List<String> arguments = new ArrayList<>();

    public Chart applyTo(Chart chart, ProgramRunner programs) {
        if (patches.isEmpty() && program.isEmpty() && arguments.isEmpty()) {
            return chart;
        }
        PostRenderRequest.Builder request = PostRenderRequest.builder().program(program, arguments);
        patches.forEach(file -> request.patch(Map.of("path", file)));
        return request.build().applyTo(chart, Path.of(""), programs);
    }

    /** The program's arguments may look like Berth's own flags. */
    static final class AnyWord implements IParameterConsumer {
        @Override
        @SuppressWarnings("JdkObsolete") // Picocli's choice.
        public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
            if (words.isEmpty()) {
                throw new ParameterException(command.commandLine(), "--post-renderer-args needs an argument");
            }
            option.<List<String>>getValue().add(words.pop());
        }
    }
}
