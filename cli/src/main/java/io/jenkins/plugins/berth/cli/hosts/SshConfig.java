package io.jenkins.plugins.berth.cli.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.sshd.client.config.hosts.HostPatternValue;
import org.apache.sshd.client.config.hosts.HostPatternsHolder;

/** An OpenSSH client configuration. MINA's own reader stops at {@code Match} and does not follow {@code Include}. */
final class SshConfig {
    private static final int DEEPEST_INCLUDE = 16;
    private static final Pattern LINE = Pattern.compile("(\\w+)(?:\\s*=\\s*|\\s+)(\\S.*)");
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^\\s\"'])++");

    /** A keyword in lower case, and its arguments. */
    record Setting(String keyword, List<String> words) {
        static Optional<Setting> parse(String line) {
            Matcher parts = LINE.matcher(line.strip());
            return parts.matches()
                    ? Optional.of(new Setting(parts.group(1).toLowerCase(Locale.ROOT), wordsOf(parts.group(2))))
                            .filter(setting -> !setting.words.isEmpty())
                    : Optional.empty();
        }
    }

    private record Entry(Predicate<String> applies, Setting setting) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Path home;
    private final Events events;

    SshConfig(Path home, Events events) {
        this.home = home;
        this.events = events;
    }

    /** Splits as OpenSSH and a shell do, up to a comment. */
    static List<String> wordsOf(String text) {
        return WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .takeWhile(word -> !word.startsWith("#"))
                .map(word -> word.replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"))
                .toList();
    }

    /** In the order of the file. Of most keywords, the first counts. */
    List<Setting> settingsFor(String host) {
        return entries.stream()
                .filter(entry -> entry.applies().test(host))
                .map(Entry::setting)
                .toList();
    }

    Path path(String text) {
        return text.startsWith("~/") ? home.resolve(text.substring(2)) : Path.of(text);
    }

    void read(Path file) {
        read(file, host -> true, 0);
    }

    private void read(Path file, Predicate<String> outer, int depth) {
        Predicate<String> applies = outer;
        int number = 0;
        for (String line : linesOf(file)) {
            String place = file + ":" + ++number;
            if (line.isBlank() || line.strip().startsWith("#")) {
                continue;
            }
            Setting setting = Setting.parse(line)
                    .orElseThrow(() -> new BerthException(place + ": expected a keyword and its value"));
            switch (setting.keyword()) {
                case "host" -> applies = outer.and(matching(setting.words()));
                case "match" -> applies = outer.and(match(setting.words(), place));
                case "include" -> {
                    if (depth == DEEPEST_INCLUDE) {
                        throw new BerthException(place + ": the files include each other without end");
                    }
                    for (Path included : setting.words().stream()
                            .flatMap(this::filesMatching)
                            .toList()) {
                        read(included, applies, depth + 1);
                    }
                }
                default -> entries.add(new Entry(applies, setting));
            }
        }
    }

    private Predicate<String> match(List<String> words, String place) {
        String criterion = words.get(0).toLowerCase(Locale.ROOT);
        if (words.size() == 1 && criterion.equals("all")) {
            return host -> true;
        }
        if (words.size() == 2 && criterion.equals("originalhost")) {
            return matching(List.of(words.get(1).split(",")));
        }
        events.warning(place + ": this Match block is skipped; Berth knows only \"all\" and \"originalhost\"");
        return host -> false;
    }

    private static Predicate<String> matching(List<String> patterns) {
        List<HostPatternValue> parsed = new ArrayList<>();
        for (String pattern : patterns) {
            boolean negated = pattern.startsWith("!");
            String regex = Pattern.quote(pattern.substring(negated ? 1 : 0))
                    .replace("*", "\\E.*\\Q")
                    .replace("?", "\\E.\\Q");
            parsed.add(new HostPatternValue(Pattern.compile(regex, Pattern.CASE_INSENSITIVE), negated));
        }
        return host -> HostPatternsHolder.isHostMatch(host, 0, parsed);
    }

    private Stream<Path> filesMatching(String glob) {
        Path pattern = home.resolve(".ssh").resolve(path(glob));
        List<Path> found = List.of(pattern.getRoot() == null ? Path.of("") : pattern.getRoot());
        for (Path part : pattern) {
            found = found.stream()
                    .flatMap(folder -> entriesOf(folder, part.toString()))
                    .toList();
        }
        return found.stream().filter(Files::isRegularFile);
    }

    private static Stream<Path> entriesOf(Path folder, String glob) {
        if (!glob.matches(".*[*?\\[].*")) {
            return Stream.of(folder.resolve(glob));
        }
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder, glob)) {
            stream.forEach(entries::add);
        } catch (IOException | IllegalArgumentException matchesNothing) {
            return Stream.empty();
        }
        return entries.stream().sorted();
    }

    private static List<String> linesOf(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8)
                    .replace("\uFEFF", "")
                    .lines()
                    .toList();
        } catch (IOException e) {
            throw new BerthException("cannot read " + file + ": " + e, e);
        }
    }
}
