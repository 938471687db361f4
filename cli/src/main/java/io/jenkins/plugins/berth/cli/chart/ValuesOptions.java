package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** Helm's flags for values, as a mixin. */
public final class ValuesOptions {
    @Option(
            names = {"-f", "--values"},
            paramLabel = "FILE",
            description = "A values file, its URL, or - for standard input. Commas separate several.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--secret-values",
            paramLabel = "FILE",
            description = "As --values, and a deploy, plan or diff hides them and all that is made from them.")
    private List<String> secretFiles = new ArrayList<>();

    @Option(
            names = "--secret-path",
            paramLabel = "KEY",
            description = "Mark the values at and below a key, such as db.password, as secret.")
    private List<String> secretPaths = new ArrayList<>();

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Set values: a.b=1,c[0]=x,d={y,z}.")
    private List<String> typed = new ArrayList<>();

    @Option(names = "--set-string", paramLabel = "KEY=VALUE", description = "As --set, but every value is a string.")
    private List<String> strings = new ArrayList<>();

    @Option(
            names = "--set-json",
            paramLabel = "KEY=JSON",
            description = "Set values from JSON, or merge one JSON object.")
    private List<String> json = new ArrayList<>();

    @Option(names = "--set-file", paramLabel = "KEY=FILE", description = "Set values to the contents of files.")
    private List<String> contents = new ArrayList<>();

    @Option(
            names = "--set-literal",
            paramLabel = "KEY=TEXT",
            description = "Set one string, commas and backslashes included.")
    private List<String> literals = new ArrayList<>();

    /** Reads and merges the values, and tells of what was probably not meant as it is read. */
    public LoadedValues load(InputStream standardInput, Map<String, String> environment, Events events) {
        LoadedValues loaded = read(standardInput, environment, events);
        for (String warning : loaded.warnings()) {
            events.warning(warning);
        }
        return loaded;
    }

    /** Reads and merges the values, relative to the working directory. */
    public LoadedValues load(InputStream standardInput, Map<String, String> environment) {
        return read(standardInput, environment, Events.NONE);
    }

    private LoadedValues read(InputStream standardInput, Map<String, String> environment, Events events) {
        UserValues.Builder values = UserValues.builder();
        for (String list : files) {
            for (String file : splitAtUnquotedCommas(list)) {
                values.file(file);
            }
        }
        for (String list : secretFiles) {
            for (String file : splitAtUnquotedCommas(list)) {
                values.secretFile(file);
            }
        }
        for (String path : secretPaths) {
            values.secretPath(path);
        }
        for (String text : typed) {
            values.set(text);
        }
        for (String text : strings) {
            values.setString(text);
        }
        for (String text : json) {
            values.setJson(text);
        }
        for (String text : contents) {
            values.setFile(text);
        }
        for (String text : literals) {
            values.setLiteral(text);
        }
        return values.build()
                .load(
                        Path.of(""),
                        standardInput,
                        environment,
                        ProgramRunner.local(environment, Path.of(""), events::progress));
    }

    /** As in Helm, a name with a comma goes in double quotes, and an empty argument names nothing. */
    private static List<String> splitAtUnquotedCommas(String list) {
        List<String> names = new ArrayList<>();
        for (String name : list.split(list.contains("\"") ? ",(?=([^\"]*\"[^\"]*\")*[^\"]*$)" : ",", -1)) {
            if (!name.isEmpty()) {
                names.add(name.replace("\"", ""));
            }
        }
        return names;
    }
}
