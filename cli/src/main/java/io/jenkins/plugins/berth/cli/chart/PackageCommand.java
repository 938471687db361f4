package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.Dependency;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.Keyring;
import io.jenkins.plugins.berth.engine.chart.pack.Signer;
import io.jenkins.plugins.berth.engine.chart.pack.SigningKey;
import io.jenkins.plugins.berth.engine.chart.source.ChartDependencies;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.source.ChartSources;
import io.jenkins.plugins.berth.engine.format.Utf8;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth package}. */
@Command(
        description = "Package charts into archives, and sign them.",
        customSynopsis = "berth package PATH... [flags]",
        sortOptions = false)
final class PackageCommand extends ClusterlessCommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A chart's folder.")
    private List<Path> charts = new ArrayList<>();

    @Option(
            names = {"-d", "--destination"},
            paramLabel = "FOLDER",
            description = "Where to write. Default: the working directory.")
    private Path destination = Path.of(".");

    @Option(names = "--version", paramLabel = "VERSION", description = "Replace the chart's version.")
    private String version = "";

    @Option(names = "--app-version", paramLabel = "VERSION", description = "Replace its appVersion.")
    private String appVersion = "";

    @Option(
            names = {"-u", "--dependency-update"},
            description = "Update the dependencies first.")
    private boolean updateDependencies;

    @Option(names = "--sign", description = "Also write a provenance file.")
    private boolean sign;

    @Option(names = "--keyring", paramLabel = "FILE", description = "The output of gpg --export-secret-keys.")
    private @Nullable Path keyring;

    @Option(
            names = "--key",
            paramLabel = "NAME",
            description = "Part of the key's user id, or its fingerprint, if the keyring has several.")
    private String key = "";

    @Option(
            names = "--passphrase-file",
            paramLabel = "FILE",
            description = "Its first line unlocks the key; - is standard input.")
    private String passphraseFile = "";

    @Mixin
    private ServerOptions server;

    @Override
    protected int run() {
        Optional<SigningKey> signingKey = sign
                ? Optional.of(Keyring.read(keyring == null ? Keyring.usualFile(environment()) : keyring)
                        .signingKey(key, this::passphrase))
                : Optional.empty();
        for (Path chart : charts) {
            ChartPackage archive = ChartPackage.of(load(chart).withVersions(version, appVersion));
            Path written = signingKey
                    .map(archive::signedWith)
                    .orElse(archive)
                    .writeIn(destination.toString().equals(".") ? HERE.toAbsolutePath() : destination);
            out().println("Successfully packaged chart and saved it to: " + written.normalize());
        }
        return 0;
    }

    private Chart load(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new BerthException("there is no chart's folder at " + folder);
        }
        ChartRequest request = server.request(folder.toString()).build();
        if (updateDependencies) {
            new ChartDependencies(request, HERE, server.over(environment()), events()).update();
        }
        Chart chart = ChartSources.loadAlone(request, HERE, server.over(environment()), events());
        if (!chart.missingDependencies().isEmpty()) {
            throw new BerthException("dependencies of " + chart.name()
                    + " are found in Chart.yaml, but missing in charts/: "
                    + chart.missingDependencies().stream().map(Dependency::name).collect(Collectors.joining(", "))
                    + "; run \"berth dependency build\", or add --dependency-update");
        }
        return chart;
    }

    private String passphrase(Signer owner) {
        if (passphraseFile.isEmpty()) {
            return secretFromTerminal(
                    "Passphrase for " + owner,
                    "the key of " + owner + " is locked; give its passphrase with --passphrase-file");
        }
        try {
            String text = passphraseFile.equals("-")
                    ? secretFromInput()
                    : Utf8.decode(Files.readAllBytes(Path.of(passphraseFile)), passphraseFile);
            return text.lines().findFirst().orElse("");
        } catch (IOException e) {
            throw new BerthException("cannot read the passphrase file " + passphraseFile, e);
        }
    }
}
