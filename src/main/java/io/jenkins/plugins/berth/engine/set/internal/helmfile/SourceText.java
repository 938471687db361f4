package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.format.YamlNode;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The YAML that a file stands for, which differs from the file if that is a template or encrypted.
 *
 * @param secrets the paths that were encrypted
 */
record SourceText(String name, String written, String text, List<List<String>> secrets) {
    List<YamlNode> documents() {
        return YamlNode.read(text, shown(), this::place);
    }

    /** The name for messages that count the lines of the YAML. */
    String shown() {
        return text.equals(written) || !secrets.isEmpty() ? name : name + " as rendered";
    }

    /** The line of the file that a line of the YAML comes from, if only one has the same text, or else key. */
    String place(int line) {
        String rendered = text.lines().skip(line - 1L).findFirst().orElse("").strip();
        String key = rendered.substring(0, rendered.indexOf(':') + 1);
        List<String> lines = written.lines().map(String::strip).toList();
        List<Predicate<String>> likenesses =
                List.of(rendered::equals, other -> !key.isEmpty() && other.startsWith(key));
        for (Predicate<String> alike : likenesses) {
            int[] found = IntStream.rangeClosed(1, lines.size())
                    .filter(number -> alike.test(lines.get(number - 1)))
                    .toArray();
            if (found.length == 1) {
                return name + ":" + found[0];
            }
        }
        return shown() + ":" + line;
    }

    @Override
    public String toString() {
        return name;
    }
}
