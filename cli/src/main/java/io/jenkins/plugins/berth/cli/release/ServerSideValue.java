package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.release.OperationOptions;
import java.util.List;
import java.util.Locale;
import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Helm's {@code --server-side} is a switch for install, and takes a value for upgrade and rollback. */
final class ServerSideValue implements IParameterConsumer {
    @Override
    @SuppressWarnings("JdkObsolete") // picocli's signature
    public void consumeParameters(Stack<String> args, ArgSpec option, CommandSpec command) {
        boolean given = !args.isEmpty() && List.of("true", "false", "auto").contains(args.peek());
        option.setValue(
                given
                        ? OperationOptions.ServerSide.valueOf(args.pop().toUpperCase(Locale.ROOT))
                        : OperationOptions.ServerSide.TRUE);
    }
}
