package io.jenkins.plugins.berth.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code berth completion}. */
@Command(name = "completion", description = "Print a completion script: source <(berth completion bash)")
final class CompletionCommand extends BerthCommand {
    enum Shell {
        BASH,
        ZSH
    }

    /** One script serves both. */
    @Parameters(paramLabel = "SHELL", arity = "0..1", description = "bash or zsh")
    Shell ignored = Shell.BASH;

    @Override
    protected int run() {
        out().print(AutoComplete.bash("berth", CommandTree.startingWith("")));
        return 0;
    }
}
