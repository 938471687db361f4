package io.jenkins.plugins.berth.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.warmup.WarmUp;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The entry point: picks the command, runs it, and turns a failure into one message. */
public final class Berth {
    private Berth() {}

    public static void main(String[] args) {
        if (CommandTree.worksOnReleases(args)) {
            // This takes about as long as reading the command line and the chart.
            Thread headStart = new Thread(WarmUp::tls, "berth-head-start");
            headStart.setDaemon(true);
            headStart.start();
        }
        Invocation invocation = new Invocation(
                System.in,
                new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                System.getenv());
        GracefulExit exit = GracefulExit.ofCurrentThread();
        int status = 1;
        try {
            status = run(invocation, List.of(args));
        } catch (RuntimeException | Error bug) {
            invocation.err().println("Error: this is a bug in Berth; please report it with what follows");
            bug.printStackTrace(invocation.err());
        } finally {
            exit.with(status);
        }
    }

    /** Prepares another process of this same build. */
    public static ProcessBuilder process(List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Berth.class.getName()));
        command.addAll(arguments);
        return new ProcessBuilder(command);
    }

    static int run(Invocation invocation, List<String> typed) {
        List<String> args = commandFirst(typed);
        CommandLine tree = CommandTree.startingWith(args.get(0));
        tree.setOut(invocation.out()).setErr(invocation.err());
        try {
            return execute(tree.parseArgs(args.toArray(new String[0])), invocation);
        } catch (ParameterException e) {
            invocation.err().println("Error: " + UsageErrors.describe(e, args));
            return 1;
        } catch (BerthException e) {
            invocation.err().println("Error: " + e.getMessage());
            return 1;
        } finally {
            invocation.out().flush();
            invocation.err().flush();
        }
    }

    private static int execute(ParseResult parsed, Invocation invocation) {
        if (CommandLine.printHelpIfRequested(parsed)) {
            return 0;
        }
        List<CommandLine> chain = parsed.asCommandLineList();
        CommandLine last = chain.get(chain.size() - 1);
        if (last.getCommand() instanceof BerthCommand command) {
            return command.runIn(invocation);
        }
        throw new ParameterException(
                last,
                "name a command: " + String.join(", ", last.getSubcommands().keySet()));
    }

    /** Helm takes flags before the command too, as in {@code helm -n prod list}. */
    private static List<String> commandFirst(List<String> typed) {
        List<String> args = new ArrayList<>(typed);
        if (args.equals(List.of("--version"))) {
            return List.of("version", "--short");
        }
        if (args.isEmpty() || args.get(0).equals("help")) {
            args.add("--help");
            args.remove("help");
            return args;
        }
        int at = 0;
        while (at < args.size() && args.get(at).startsWith("-")) {
            String flag = args.get(at);
            at += flag.contains("=") || !takesValue(flag) ? 1 : 2;
        }
        if (at == 0 || at >= args.size() || !CommandTree.isCommand(args.get(at))) {
            return args;
        }
        List<String> flags = typed.subList(0, at);
        List<String> reordered = new ArrayList<>(typed.subList(at, typed.size()));
        int literal = reordered.indexOf("--");
        reordered.addAll(literal < 0 ? reordered.size() : literal, flags);
        return reordered;
    }

    private static boolean takesValue(String flag) {
        boolean shortWithValue = !flag.startsWith("--") && flag.length() > 2;
        return !shortWithValue
                && !List.of("-h", "--help", "--debug", "--kube-insecure-skip-tls-verify")
                        .contains(flag);
    }
}
