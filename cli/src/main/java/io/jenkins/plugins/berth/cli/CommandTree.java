package io.jenkins.plugins.berth.cli;

import java.time.Duration;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ScopeType;

/** The commands, named by class so that running one does not pay for loading the others. */
final class CommandTree {
    private record Entry(String className, String name, List<String> aliases) {
        Entry(String className, String name, String... aliases) {
            this(className, name, List.of(aliases));
        }

        boolean answersTo(String word) {
            return name.equals(word) || aliases.contains(word);
        }
    }

    private static final List<Entry> COMMANDS = List.of(
            new Entry("chart.TemplateCommand", "template"),
            new Entry("release.InstallCommand", "install"),
            new Entry("release.UpgradeCommand", "upgrade"),
            new Entry("release.PromoteCommand", "promote"),
            new Entry("release.RollbackCommand", "rollback"),
            new Entry("release.UninstallCommand", "uninstall", "del", "delete", "un"),
            new Entry("release.ListCommand", "list", "ls"),
            new Entry("release.StatusCommand", "status"),
            new Entry("release.HistoryCommand", "history", "hist"),
            new Entry("release.GetCommand", "get"),
            new Entry("release.TestCommand", "test"),
            new Entry("release.PlanCommand", "plan"),
            new Entry("release.DiffCommand", "diff"),
            new Entry("release.DriftCommand", "drift"),
            new Entry("chart.CreateCommand", "create"),
            new Entry("chart.LintCommand", "lint"),
            new Entry("chart.DependencyCommand", "dependency", "dep", "dependencies"),
            new Entry("chart.PackageCommand", "package"),
            new Entry("chart.VerifyCommand", "verify"),
            new Entry("chart.PushCommand", "push"),
            new Entry("chart.PullCommand", "pull", "fetch"),
            new Entry("chart.ShowCommand", "show", "inspect"),
            new Entry("repository.RepoCommand", "repo"),
            new Entry("repository.SearchCommand", "search"),
            new Entry("repository.RegistryCommand", "registry"),
            new Entry("repository.EnvCommand", "env"),
            new Entry("release.VersionCommand", "version"),
            new Entry("release.ApplyCommand", "apply"),
            new Entry("set.SetCommand", "set"),
            new Entry("hosts.HostsCommand", "hosts"),
            new Entry("endpoint.ReplsetCommand", "replset"),
            new Entry("endpoint.MonCommand", "mon"),
            new Entry("operator.OperatorCommand", "operator"),
            new Entry("sandbox.SandboxCommand", "sandbox"),
            new Entry("demo.DemoCommand", "demo"),
            new Entry("CompletionCommand", "completion"));

    private CommandTree() {}

    static boolean isCommand(String word) {
        return find(word).size() == 1;
    }

    static boolean worksOnReleases(String[] args) {
        if (args.length > 1 && args[0].equals("set")) {
            return !List.of("list", "template").contains(args[1]);
        }
        return args.length > 0
                && isCommand(args[0])
                && find(args[0]).get(0).className().startsWith("release.");
    }

    /** The tree with only the command that the word names, or with all of them if it names none. */
    static CommandLine startingWith(String word) {
        List<Entry> named = find(word);
        CommandSpec root = CommandSpec.create().name("berth");
        root.usageMessage()
                .description("Deploys Helm charts, and shares Ansible hosts, with state kept in Kubernetes.");
        root.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .scopeType(ScopeType.INHERIT)
                .build());
        CommandLine tree = new CommandLine(root);
        for (Entry entry : named.isEmpty() ? COMMANDS : named) {
            tree.addSubcommand(entry.name(), load(entry), entry.aliases().toArray(new String[0]));
        }
        // As in Helm: "@" is ordinary text, and the last of a repeated flag wins.
        return tree.registerConverter(Duration.class, new DurationConverter())
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(110)
                .setUsageHelpLongOptionsMaxWidth(36);
    }

    private static List<Entry> find(String word) {
        for (Entry entry : COMMANDS) {
            if (entry.answersTo(word)) {
                return List.of(entry);
            }
        }
        return List.of();
    }

    private static Class<?> load(Entry entry) {
        try {
            return Class.forName(CommandTree.class.getPackageName() + "." + entry.className());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("this build lacks the command " + entry.name(), e);
        }
    }
}
