package io.jenkins.plugins.berth.cli.repository;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.cli.Table;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.chart.repository.ChartSearch;
import io.jenkins.plugins.berth.engine.chart.repository.RepositoryIndex;
import io.jenkins.plugins.berth.engine.chart.source.NamedRepositories;
import io.jenkins.plugins.berth.engine.semver.Constraint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth search}. */
@Command(
        description = "Find charts in the repositories that were added.",
        subcommands = SearchCommand.Repositories.class)
final class SearchCommand {
    @Command(
            name = "repo",
            description = "Search names, descriptions and keywords, as of the last update.",
            sortOptions = false)
    static final class Repositories extends SettingsCommand {
        @Parameters(paramLabel = "KEYWORD", description = "What to look for. Default: everything.")
        private List<String> words = new ArrayList<>();

        @Option(
                names = {"-r", "--regexp"},
                description = "The keyword is a regular expression.")
        private boolean expression;

        @Option(
                names = {"-l", "--versions"},
                description = "Show every version, not only the newest.")
        private boolean allVersions;

        @Option(names = "--version", paramLabel = "RANGE", description = "Consider only these versions.")
        private String range = "";

        @Option(names = "--devel", description = "Without --version, consider pre-releases too.")
        private boolean devel;

        @Option(names = "--fail-on-no-result", description = "Exit with 1 if nothing is found.")
        private boolean failIfNone;

        @Option(names = "--max-col-width", paramLabel = "N", description = "Cut cells at this width. Default: 50.")
        private int width = 50;

        @Mixin
        private OutputOptions output;

        @Override
        protected int run() {
            String keyword = String.join(" ", words);
            ChartSearch search = expression ? ChartSearch.forExpression(keyword) : ChartSearch.forText(keyword);
            Constraint versions = Constraint.parse(range.isEmpty() ? ">0.0.0" + (devel ? "-0" : "") : range);
            Set<String> seen = new HashSet<>();
            List<ChartSearch.Found> found = search.in(indexes(), versions).stream()
                    .filter(each -> seen.add(each.name() + (allVersions ? " " + each.version() : "")))
                    .toList();
            if (found.isEmpty() && failIfNone) {
                throw new BerthException("no results found");
            }
            output.print(out(), () -> table(found), () -> found.stream()
                    .map(Repositories::data)
                    .toList());
            return 0;
        }

        private Map<String, RepositoryIndex> indexes() {
            NamedRepositories repositories = repositories();
            Set<String> names = repositories.urls().keySet();
            if (names.isEmpty()) {
                throw new BerthException("no repositories configured; add one with \"berth repo add NAME URL\"");
            }
            Map<String, RepositoryIndex> indexes = new LinkedHashMap<>();
            for (String name : names) {
                try {
                    indexes.put(name, repositories.index(name));
                } catch (CancelledException e) {
                    throw e;
                } catch (BerthException e) {
                    events().warning("the repository " + name + " is not searched: " + e.getMessage());
                }
            }
            return indexes;
        }

        private String table(List<ChartSearch.Found> found) {
            Table table = new Table().cutAt(width).row("NAME", "CHART VERSION", "APP VERSION", "DESCRIPTION");
            found.forEach(each -> table.row(each.name(), each.version(), each.appVersion(), each.description()));
            return found.isEmpty() ? "No results found\n" : table.toString();
        }

        private static Map<String, Object> data(ChartSearch.Found found) {
            Map<String, Object> data = new LinkedHashMap<>();
            data.put("name", found.name());
            data.put("version", found.version());
            data.put("app_version", found.appVersion());
            data.put("description", found.description());
            return data;
        }
    }
}
