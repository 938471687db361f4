package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.BitSet;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.Token;

/** Lets a YAML file use tabs for spaces wherever that has only one meaning. Tabs inside values are kept. */
final class YamlTabs {
    private static final Pattern LEADING_TAB = Pattern.compile("(?m)(?:^|\\G)\\t");
    private static final Pattern LEADING_SPACE = Pattern.compile("(?m)^ +[^\\s#]");

    private YamlTabs() {}

    static String asSpaces(Source source) {
        String text = source.text();
        if (text.indexOf('\t') < 0) {
            return text;
        }
        if (!LEADING_SPACE.matcher(text).find()) {
            text = LEADING_TAB.matcher(text).replaceAll("  ");
        }
        BitSet values = valuesOf(text.replace('\t', ' '), source.name());
        char[] characters = text.toCharArray();
        int line = 1;
        boolean indenting = true;
        boolean tabbed = false;
        for (int at = 0; at < characters.length; at++) {
            char c = characters[at];
            if (c == '\t' && !values.get(at)) {
                characters[at] = ' ';
                tabbed = true;
            } else if (c == '\n') {
                line++;
                indenting = true;
                tabbed = false;
            } else if (indenting && c != ' ' && c != '\r') {
                if (tabbed && c != '#') {
                    throw source.at(line).error("this file is indented with both tabs and spaces; use spaces");
                }
                indenting = false;
            }
        }
        return new String(characters);
    }

    private static BitSet valuesOf(String spaced, String name) {
        BitSet values = new BitSet();
        ScannerImpl scanner = new ScannerImpl(Yaml.input(spaced, name), new LoaderOptions());
        try {
            while (!scanner.checkToken(Token.ID.StreamEnd)) {
                Token token = scanner.getToken();
                if (token.getTokenId() == Token.ID.Scalar) {
                    values.set(
                            token.getStartMark().getIndex(), token.getEndMark().getIndex());
                }
            }
            return values;
        } catch (YAMLException | IllegalArgumentException reportedByTheParser) {
            return values;
        }
    }
}
