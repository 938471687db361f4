package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.OutputFiles;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.HookRun;
import io.jenkins.plugins.berth.engine.release.TestRequest;
import io.jenkins.plugins.berth.engine.release.TestResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth test}. */
@Command(description = "Run a release's test hooks.", customSynopsis = "berth test NAME [flags]")
final class TestCommand extends ReleaseCommand {
    private static final Pattern FILTER = Pattern.compile("(! ?)?name=(.+)");

    @Parameters(paramLabel = "NAME", description = "The release.")
    private String name = "";

    @Mixin
    private TurnFlags turn;

    @Option(
            names = "--filter",
            split = ",",
            paramLabel = "FILTER",
            description = "name=TEST runs only that test, !name=TEST skips it.")
    private List<String> filters = new ArrayList<>();

    @Option(names = "--logs", description = "Print the tests' logs after the summary.")
    private boolean logs;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results as JUnit XML.")
    private @Nullable Path junit;

    @Override
    int execute() {
        TestRequest request = request();
        TestResult result = releases().test(request);
        RecordView view = RecordView.of(Objects.requireNonNull(result.record()).masked());
        out().print(view.heading() + view.description() + view.tests());
        if (logs) {
            out().println();
            for (HookRun test : result.tests()) {
                out().println("POD LOGS: " + test.object().name());
                test.log().lines().forEach(out()::println);
                out().println();
            }
        }
        if (junit != null) {
            OutputFiles.write(junit, result.toJUnitXml());
        }
        if (!result.passed()) {
            throw new BerthException(result.cause());
        }
        return 0;
    }

    private TestRequest request() {
        Set<String> only = new HashSet<>();
        Set<String> except = new HashSet<>();
        for (String filter : filters) {
            Matcher parts = FILTER.matcher(filter);
            if (!parts.matches()) {
                throw new BerthException("--filter must be name=TEST or !name=TEST, not \"" + filter + "\"");
            }
            (parts.group(1) == null ? only : except).add(parts.group(2));
        }
        return new TestRequest(
                release(name),
                only,
                except,
                turn.options(environment()).includeRecord(true).build());
    }
}
