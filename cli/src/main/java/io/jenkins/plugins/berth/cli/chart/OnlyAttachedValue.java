package io.jenkins.plugins.berth.cli.chart;

import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** For a flag whose value is optional: as in Helm, {@code --wait=x} gives it one and {@code --wait x} does not. */
public final class OnlyAttachedValue implements IParameterPreprocessor {
    @Override
    public boolean preprocess(Stack<String> args, CommandSpec command, ArgSpec flag, Map<String, Object> info) {
        if (" ".equals(info.get("separator"))) {
            args.push(((OptionSpec) flag).fallbackValue());
        }
        return false;
    }
}
