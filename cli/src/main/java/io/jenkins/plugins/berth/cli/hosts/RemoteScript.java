package io.jenkins.plugins.berth.cli.hosts;

import java.util.List;
import java.util.Map;

/**
 * The shell code for a remote command. It travels on standard input, so that the host's process list shows no exported
 * value and the user's login shell, whichever it is, has next to nothing to parse.
 */
record RemoteScript(List<String> command, Map<String, String> exported) {
    static final String GROUP_MARK = "berth-process-group=";

    /** sshd makes this shell the leader of a process group. It reports that, then runs the one line that it is sent. */
    static final String BOOTSTRAP = "exec sh -c 'echo " + GROUP_MARK + "$$; IFS= read -r l && eval \"$l\"'";

    /**
     * Stops a process group unless it is told that all is well. So the command ends even if {@code berth} is killed,
     * which sshd would not see to.
     */
    static String guardOf(long group) {
        String signal = "kill -%s -" + group + " 2>/dev/null";
        return "exec sh -c 'read -r s; [ \"$s\" = done ] && exit; " + signal.formatted("TERM")
                + "; s=${s:-1}; while [ $s -gt 0 ] && " + signal.formatted("0") + "; do sleep 1; s=$((s-1)); done; "
                + signal.formatted("KILL") + "'";
    }

    String line() {
        StringBuilder line = new StringBuilder("berth_nl=$(echo; echo .); berth_nl=${berth_nl%.}; ");
        exported.forEach((name, value) -> line.append("export " + name + "=" + quoted(value) + "; "));
        line.append("exec");
        List<String> words = command.size() == 1 ? List.of("sh", "-c", command.get(0)) : command;
        words.forEach(word -> line.append(' ').append(quoted(word)));
        return line + "\n";
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "'\\''").replace("\n", "'\"$berth_nl\"'") + "'";
    }

    @Override
    public String toString() {
        return "remote " + command.get(0);
    }
}
