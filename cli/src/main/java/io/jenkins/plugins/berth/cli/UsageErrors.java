package io.jenkins.plugins.berth.cli;

import io.jenkins.plugins.berth.engine.format.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words a line that cannot be parsed. For a habit from Helm 2 or 3, or from a plugin, it says what to use now. */
final class UsageErrors {
    private static final String NO_TILLER = "there is no Tiller any more; leave it out";

    /** By the words that start the line. */
    private static final Map<String, String> COMMANDS = Map.ofEntries(
            Map.entry("init", "there is nothing to set up since Helm 3; leave it out"),
            Map.entry("reset", NO_TILLER),
            Map.entry("tiller", NO_TILLER),
            Map.entry("home", "use \"berth env\""),
            Map.entry("serve", "write an index with \"berth repo index\", and serve its folder with any web server"),
            Map.entry("chart", "use \"berth package\", \"berth push\" and \"berth pull\""),
            Map.entry(
                    "plugin",
                    "Berth runs no plugins; \"berth plan\" does what helm-diff does, and \"berth push\" uploads to ChartMuseum"),
            Map.entry("cm-push", "use \"berth push ARCHIVE https://HOST/api/charts\""),
            Map.entry("nexus-push", "use \"berth push ARCHIVE URL\""),
            Map.entry("push-artifactory", "use \"berth push ARCHIVE URL\""),
            Map.entry("secrets", "leave that word out; Berth decrypts values files that SOPS encrypted"),
            Map.entry("diff upgrade", "use \"berth plan NAME CHART\", which takes the flags of upgrade"),
            Map.entry("diff rollback", "use \"berth rollback NAME REVISION --dry-run\""),
            Map.entry("diff revision", "use \"berth diff NAME FROM TO\""),
            Map.entry(
                    "search hub",
                    "Berth does not search Artifact Hub; add a repository, and use \"berth search repo\""));

    /** For a group that once took its argument directly. */
    private static final Map<String, String> GROUPS =
            Map.of("search", "berth search repo KEYWORD", "show", "berth show all CHART", "get", "berth get all NAME");

    /** By the flag, or by the command and the flag. */
    private static final Map<String, String> FLAGS = Map.ofEntries(
            Map.entry(
                    "--purge",
                    "uninstall removes the history anyway; leave it out, or keep the history with --keep-history"),
            Map.entry("--name", "the release's name is the first argument: NAME CHART"),
            Map.entry("--tiller-namespace", NO_TILLER),
            Map.entry("--tiller-connection-timeout", NO_TILLER),
            Map.entry("--host", NO_TILLER),
            Map.entry("--tls", NO_TILLER),
            Map.entry("--tls-verify", NO_TILLER),
            Map.entry("--tls-ca-cert", NO_TILLER),
            Map.entry("--tls-cert", NO_TILLER),
            Map.entry("--tls-key", NO_TILLER),
            Map.entry("--home", "set HELM_CONFIG_HOME and HELM_CACHE_HOME"),
            Map.entry("--recreate-pods", "put a checksum of what the pods read into an annotation of their template"),
            Map.entry("--dep-up", "use --dependency-update"),
            Map.entry("--no-crd-hook", "use --skip-crds"),
            Map.entry("--col-width", "use --max-col-width, or -o json"),
            Map.entry("template --execute", "use --show-only"),
            Map.entry("template -x", "use --show-only"),
            Map.entry("template --notes", "use \"berth install --dry-run\", which prints the notes"),
            Map.entry("test --cleanup", "give the tests the annotation helm.sh/hook-delete-policy: hook-succeeded"),
            Map.entry("test --parallel", "tests run in the order of their weights; leave it out"),
            Map.entry("list --deleted", "use --uninstalled"),
            Map.entry("list --deleting", "use --uninstalling"),
            Map.entry("version --client", "use --short, which reaches no cluster"),
            Map.entry("version -c", "use --short, which reaches no cluster"),
            Map.entry("package --save", "there is no local repository any more; leave it out"),
            Map.entry("add --no-update", "a repository is replaced only with --force-update; leave it out"),
            Map.entry("update --fail-on-repo-update-fail", "a failed update always fails the command; leave it out"),
            Map.entry("update --strict", "a failed update always fails the command; leave it out"));

    private UsageErrors() {}

    static String describe(ParameterException error, List<String> args) {
        CommandLine line = error.getCommandLine();
        CommandSpec command = line.getCommandSpec();
        for (int words = Math.min(2, args.size()); words > 0; words--) {
            String start = String.join(" ", args.subList(0, words));
            if (COMMANDS.containsKey(start)) {
                return "there is no \"berth " + start + "\": " + COMMANDS.get(start);
            }
        }
        for (String argument : args.subList(0, args.contains("--") ? args.indexOf("--") : args.size())) {
            String flag = argument.replaceFirst("(?s)=.*", "");
            String advice = FLAGS.getOrDefault(command.name() + " " + flag, FLAGS.get(flag));
            if (advice != null && !command.optionsMap().containsKey(flag)) {
                return flag + " is a flag of an older Helm: " + advice;
            }
        }
        String help = " (see '" + command.qualifiedName() + " --help')";
        if (!(error instanceof UnmatchedArgumentException unmatched)
                || unmatched.getUnmatched().isEmpty()) {
            return error.getMessage() + help;
        }
        // What follows an unknown flag may be a password, so only the first word is shown.
        String word = unmatched.getUnmatched().stream()
                .filter(each -> each.startsWith("-"))
                .findFirst()
                .filter(flag -> command.subcommands().isEmpty())
                .orElse(unmatched.getUnmatched().get(0))
                .replaceFirst("(?s)=.*", "");
        if (word.startsWith("-")) {
            return command.qualifiedName() + " has no flag " + word
                    + nearest(word, command.optionsMap().keySet()) + help;
        }
        if (command.subcommands().isEmpty()) {
            return "\"" + word + "\" is an argument too many" + help;
        }
        return "there is no \"" + command.qualifiedName() + " " + word + "\""
                + (GROUPS.containsKey(command.name())
                        ? "; use a form such as \"" + GROUPS.get(command.name()) + "\""
                        : nearest(word, command.subcommands().keySet()))
                + help;
    }

    private static String nearest(String word, Set<String> known) {
        return Spelling.nearest(word, known)
                .map(other -> "; did you mean " + other + "?")
                .orElse("");
    }
}
