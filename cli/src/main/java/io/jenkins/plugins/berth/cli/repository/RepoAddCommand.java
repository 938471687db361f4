package io.jenkins.plugins.berth.cli.repository;

import io.jenkins.plugins.berth.cli.chart.TlsOptions;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.source.NamedRepositories;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth repo add}. */
@Command(name = "add", description = "Add a repository, if its index can be read.", sortOptions = false)
final class RepoAddCommand extends SettingsCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "What to call it, as in NAME/CHART.")
    private String name = "";

    @Parameters(index = "1", paramLabel = "URL", description = "Where its index.yaml is.")
    private String url = "";

    @Option(names = "--force-update", description = "Replace a repository of that name.")
    private boolean replace;

    @Option(names = "--username", paramLabel = "NAME", description = "The user for the repository.")
    private String username = "";

    @Option(names = "--password", paramLabel = "PASSWORD", description = "That user's password or token.")
    private String password = "";

    @Option(names = "--password-stdin", description = "Read the password from standard input.")
    private boolean passwordFromInput;

    @Option(names = "--pass-credentials", description = "Also give them to other hosts that the index names.")
    private boolean passCredentials;

    @Mixin
    private TlsOptions tls;

    @Mixin
    private TimeLimit limit;

    @Option(names = "--allow-deprecated-repos", hidden = true)
    void ignoreDeprecation(boolean ignored) {}

    @Override
    protected int run() {
        ChartRequest repository = tls.request(url)
                .credentials(username, username.isEmpty() ? password : password(password, passwordFromInput))
                .passCredentials(passCredentials)
                .build();
        NamedRepositories repositories = repositories();
        if (!replace && repositories.has(name, repository)) {
            out().println("\"" + name + "\" already exists with the same configuration, skipping");
            return 0;
        }
        if (!replace && repositories.urls().containsKey(name)) {
            throw new BerthException("repository name (" + name
                    + ") already exists with other settings; choose another name, or add --force-update");
        }
        limit.run(() -> repositories.put(name, repository));
        out().println("\"" + name + "\" has been added to your repositories");
        return 0;
    }
}
