package io.jenkins.plugins.berth.cli.repository;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.cli.Table;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.chart.repository.RepositoryIndex;
import io.jenkins.plugins.berth.engine.chart.source.NamedRepositories;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth repo}. */
@Command(
        description = "Keep Helm's list of chart repositories, or make a repository's index.",
        subcommands = {
            RepoAddCommand.class,
            RepoCommand.Update.class,
            RepoCommand.Listing.class,
            RepoCommand.Remove.class,
            RepoCommand.Index.class
        })
final class RepoCommand {
    @Command(name = "update", aliases = "up", description = "Download the indexes that search reads.")
    static final class Update extends SettingsCommand {
        @Parameters(paramLabel = "NAME", description = "A repository. Default: all.")
        private List<String> names = new ArrayList<>();

        @Mixin
        private TimeLimit limit;

        @Override
        protected int run() {
            NamedRepositories repositories = repositories();
            Set<String> known = repositories.urls().keySet();
            if (known.isEmpty()) {
                throw new BerthException("no repositories found; add one with \"berth repo add NAME URL\"");
            }
            for (String name : names) {
                if (!known.contains(name)) {
                    throw new BerthException("there is no repository \"" + name + "\", so none is updated");
                }
            }
            List<String> failed = new ArrayList<>();
            for (String name : names.isEmpty() ? known : names) {
                try {
                    limit.run(() -> repositories.update(name));
                    out().println("...Successfully got an update from the \"" + name + "\" chart repository");
                } catch (CancelledException e) {
                    throw e;
                } catch (BerthException e) {
                    out().println("...Unable to get an update from the \"" + name + "\" chart repository:\n\t"
                            + e.getMessage());
                    failed.add(name);
                }
                out().flush();
            }
            if (!failed.isEmpty()) {
                throw new BerthException("failed to update the following repositories: " + String.join(", ", failed));
            }
            out().println("Update Complete.");
            return 0;
        }
    }

    @Command(name = "list", aliases = "ls", description = "List the repositories.")
    static final class Listing extends SettingsCommand {
        @Option(names = "--no-headers", description = "Leave out the table's first row.")
        private boolean noHeaders;

        @Mixin
        private OutputOptions output;

        @Override
        protected int run() {
            Map<String, String> urls = repositories().urls();
            output.print(out(), () -> table(urls), () -> urls.entrySet().stream()
                    .map(each -> new TreeMap<>(Map.of("name", each.getKey(), "url", each.getValue())))
                    .toList());
            return 0;
        }

        private String table(Map<String, String> urls) {
            if (urls.isEmpty()) {
                err().println("no repositories to show");
                return "";
            }
            Table table = noHeaders ? new Table() : new Table().row("NAME", "URL");
            urls.forEach(table::row);
            return table.toString();
        }
    }

    @Command(name = "remove", aliases = "rm", description = "Remove repositories from the list.")
    static final class Remove extends SettingsCommand {
        @Parameters(arity = "1..*", paramLabel = "NAME", description = "A repository.")
        private List<String> names = new ArrayList<>();

        @Override
        protected int run() {
            repositories().remove(names);
            names.forEach(name -> out().println("\"" + name + "\" has been removed from your repositories"));
            return 0;
        }
    }

    @Command(name = "index", description = "Write the index.yaml of a folder of archives.")
    static final class Index extends SettingsCommand {
        @Parameters(paramLabel = "FOLDER", description = "The folder.")
        private Path folder = HERE;

        @Option(
                names = "--url",
                paramLabel = "URL",
                description = "Where the folder is served. Default: relative links.")
        private String url = "";

        @Option(
                names = "--merge",
                paramLabel = "FILE",
                description = "Keep the versions of this index that the folder lacks.")
        private @Nullable Path older;

        @Option(names = "--json", description = "Write JSON, which clients read faster.")
        private boolean json;

        @Override
        protected int run() {
            Instant now = Instant.now();
            RepositoryIndex index = RepositoryIndex.ofFolder(folder, url, now, events());
            if (older != null) {
                index.merge(older);
            }
            index.write(
                    folder.resolve("index.yaml"),
                    json ? RepositoryIndex.Format.JSON : RepositoryIndex.Format.YAML,
                    now);
            return 0;
        }
    }
}
