package io.jenkins.plugins.berth.cli.repository;

import io.jenkins.plugins.berth.cli.chart.TlsOptions;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.source.RegistryAccounts;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth registry}. */
@Command(
        description = "Log in to an OCI registry, or out of it.",
        subcommands = {RegistryCommand.Login.class, RegistryCommand.Logout.class})
final class RegistryCommand {
    @Command(name = "login", description = "Check a login, and store it where Helm does.", sortOptions = false)
    static final class Login extends SettingsCommand {
        @Parameters(paramLabel = "HOST", description = "The registry, such as registry.example.org:5000.")
        private String host = "";

        @Option(
                names = {"-u", "--username"},
                paramLabel = "NAME",
                description = "The user. Without one, the password is an identity token.")
        private String username = "";

        @Option(
                names = {"-p", "--password"},
                paramLabel = "PASSWORD",
                description = "The password or token.")
        private String password = "";

        @Option(names = "--password-stdin", description = "Read it from standard input.")
        private boolean passwordFromInput;

        @Option(names = "--insecure", description = "Accept any certificate.")
        private boolean insecure;

        @Mixin
        private TlsOptions tls;

        @Override
        protected int run() {
            boolean asks = username.isEmpty() && password.isEmpty() && !passwordFromInput;
            String user = terminal()
                    .filter(console -> asks)
                    .map(console -> console.readLine("Username: "))
                    .orElse(username)
                    .strip();
            ChartRequest.Builder registry = tls.request(host).credentials(user, password(password, passwordFromInput));
            new RegistryAccounts(HERE, helmEnvironment())
                    .login((insecure ? registry.insecureSkipTlsVerify(true) : registry).build());
            out().println("Login Succeeded");
            return 0;
        }
    }

    @Command(name = "logout", description = "Forget a login.")
    static final class Logout extends SettingsCommand {
        @Parameters(paramLabel = "HOST", description = "The registry.")
        private String host = "";

        @Override
        protected int run() {
            new RegistryAccounts(HERE, helmEnvironment()).logout(host);
            out().println("Removing login credentials for " + host);
            return 0;
        }
    }
}
