package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.Keyring;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth verify}. */
@Command(
        description = "Check a chart's archive against its provenance file.",
        customSynopsis = "berth verify PATH [flags]")
final class VerifyCommand extends ClusterlessCommand {
    @Parameters(paramLabel = "PATH", description = "The archive, with its .prov file beside it.")
    private Path file = HERE;

    @Option(names = "--keyring", paramLabel = "FILE", description = "The public keys to trust. Default: GnuPG's.")
    private @Nullable Path keyring;

    @Mixin
    private HelmFileOptions files;

    @Override
    protected int run() {
        ChartPackage archive = ChartPackage.read(file);
        VerifyOptions.print(
                archive.verify(Keyring.read(keyring == null ? Keyring.usualFile(files.over(environment())) : keyring)),
                archive,
                out());
        return 0;
    }
}
