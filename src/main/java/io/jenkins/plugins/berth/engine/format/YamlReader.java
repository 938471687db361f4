package io.jenkins.plugins.berth.engine.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;

/** Builds plain data from parser events, one document at a time. */
final class YamlReader {
    private static final String TAGS = "tag:yaml.org,2002:";
    private static final int CHARACTERS_PER_ALIASED_VALUE = 64;

    private final Parser parser;
    private final String source;
    private final String name;
    private final Numbers numbers;
    private final Map<String, @Nullable Object> anchors = new HashMap<>();
    private int aliasedValues;
    private int line;

    YamlReader(String text, String name, Numbers numbers) {
        this.parser = YamlTokens.parser(text, name);
        this.source = text;
        this.name = name;
        this.numbers = numbers;
        next();
    }

    /** Moves to the next document, if there is one. */
    boolean hasDocument() {
        return next().is(Event.ID.DocumentStart);
    }

    @Nullable
    Object document() {
        return document(next());
    }

    Map<String, Object> mapDocument() {
        Event first = next();
        Object document = document(first);
        if (document != null && !(document instanceof Map)) {
            throw error(
                    first,
                    "expected keys with values, found " + (document instanceof List ? "a list" : "a single value"));
        }
        return document == null ? new LinkedHashMap<>() : new Tree(document).map();
    }

    private @Nullable Object document(Event first) {
        anchors.clear();
        Object document = value(first, 0);
        next();
        return document;
    }

    private Event next() {
        try {
            Event event = parser.getEvent();
            line = event.getStartMark().getLine();
            return event;
        } catch (MarkedYAMLException e) {
            throw new BerthException(name + ":" + describe(e) + invisibleCause());
        } catch (YAMLException | IllegalArgumentException e) {
            throw new BerthException(name + ":" + (line + 1) + ": invalid YAML on or after this line");
        }
    }

    /** Text copied from a web page often has no-break spaces, which look like spaces but separate nothing. */
    private String invisibleCause() {
        int at = source.indexOf(":\u00A0");
        return at < 0
                ? ""
                : " (line " + source.substring(0, at + 1).lines().count() + " has a no-break space after a colon)";
    }

    /** Only fixed wording is passed on: the parser's other messages quote the input. */
    private static String describe(MarkedYAMLException e) {
        String problem = e.getProblem();
        Mark place = e.getProblemMark();
        String cause;
        if (problem.startsWith("found character '\\t")) {
            cause = "a tab cannot indent YAML; use spaces";
        } else if (problem.startsWith("found character")) {
            cause = "a value cannot start with this character; quote it";
        } else if (problem.contains("escape")) {
            cause = "invalid escape in double quotes; double the backslash or use single quotes";
        } else if (problem.startsWith("found unexpected")) {
            cause = "a quote is never closed";
            place = e.getContextMark();
        } else if (problem.startsWith("could not find expected")) {
            cause = "could not find the ':' expected after a key";
            place = e.getContextMark();
        } else if (problem.startsWith("expected <block end>") || problem.startsWith("expected '<document start>'")) {
            cause = "did not find the expected key or list item; check the indentation and the quotes";
        } else if (problem.startsWith("expected ','")) {
            cause = "did not find the " + problem.substring(0, problem.indexOf(", but"))
                    + " in the brackets opened on line " + (e.getContextMark().getLine() + 1);
        } else if (problem.endsWith("not allowed here")) {
            cause = problem + "; check the indentation, or quote the value";
        } else {
            cause = "invalid YAML" + (e.getContext() == null ? "" : " " + e.getContext());
        }
        return (place.getLine() + 1) + ": " + cause;
    }

    private @Nullable Object value(Event event, int depth) {
        if (depth > Limits.DEPTH) {
            throw error(event, Limits.TOO_DEEP);
        }
        if (event instanceof AliasEvent alias) {
            return inFinalForm(aliased(alias, depth), event);
        }
        Object value;
        if (event instanceof ScalarEvent scalar) {
            value = scalar(scalar);
        } else {
            value = event.is(Event.ID.MappingStart) ? map(depth + 1) : list(depth + 1);
        }
        return inFinalForm(anchored(event, value), event);
    }

    private @Nullable Object anchored(Event event, @Nullable Object value) {
        String anchor = ((NodeEvent) event).getAnchor();
        if (anchor != null) {
            anchors.put(anchor, value);
        }
        return value;
    }

    private @Nullable Object inFinalForm(@Nullable Object value, Event event) {
        if (value instanceof Double number && !Double.isFinite(number)) {
            throw error(event, "infinity and NaN cannot be values; quote the text");
        }
        return numbers.represent(value);
    }

    private Map<String, @Nullable Object> map(int depth) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (Event key = next(); !key.is(Event.ID.MappingEnd); key = next()) {
            if (key instanceof ScalarEvent scalar && isMergeKey(scalar)) {
                merge(map, value(next(), depth), key);
            } else {
                map.put(key(key, depth), value(next(), depth));
            }
        }
        return map;
    }

    private static boolean isMergeKey(ScalarEvent key) {
        return key.getValue().equals("<<")
                && (key.getTag() == null ? key.isPlain() : key.getTag().equals(TAGS + "merge"));
    }

    /** Unlike the YAML specification, Helm lets a merge replace the keys written above it. */
    private void merge(Map<String, @Nullable Object> target, @Nullable Object merged, Event key) {
        List<?> sources = merged instanceof List<?> list ? list : Collections.singletonList(merged);
        for (int i = sources.size() - 1; i >= 0; i--) {
            if (!(sources.get(i) instanceof Map)) {
                throw error(key, "<< needs a map or a list of maps");
            }
            target.putAll(new Tree(sources.get(i)).map());
        }
    }

    private String key(Event event, int depth) {
        Object key = null;
        if (event instanceof ScalarEvent scalar) {
            key = anchored(event, scalar(scalar));
        } else if (event instanceof AliasEvent alias) {
            key = aliased(alias, depth);
        }
        if (key instanceof String text) {
            return text;
        }
        if (key instanceof Double number && !Float.isFinite(number.floatValue())) {
            return YamlScalars.notFinite(number);
        }
        if (key instanceof Number || key instanceof Boolean) {
            return new Tree(key).text();
        }
        throw error(event, "a key cannot be null, a map or a list; quote it, as any text that starts with {{");
    }

    private List<@Nullable Object> list(int depth) {
        List<@Nullable Object> list = new ArrayList<>();
        for (Event item = next(); !item.is(Event.ID.SequenceEnd); item = next()) {
            list.add(value(item, depth));
        }
        return list;
    }

    private @Nullable Object aliased(AliasEvent alias, int depth) {
        if (!anchors.containsKey(alias.getAnchor())) {
            throw error(alias, "this alias has no complete anchor above it; quote a value that starts with *");
        }
        Object value = anchors.get(alias.getAnchor());
        countAliased(value, depth, alias);
        return Tree.copyValue(value);
    }

    private void countAliased(@Nullable Object value, int depth, Event alias) {
        aliasedValues += value instanceof String text ? 1 + text.length() / CHARACTERS_PER_ALIASED_VALUE : 1;
        if (aliasedValues > Limits.ALIASED_VALUES) {
            throw error(alias, "aliases expand to more than the limit of " + Limits.ALIASED_VALUES + " values");
        }
        if (depth > Limits.DEPTH) {
            throw error(alias, Limits.TOO_DEEP);
        }
        for (Object child : value instanceof Map<?, ?> map ? map.values() : new Tree(value).list()) {
            countAliased(child, depth + 1, alias);
        }
    }

    private @Nullable Object scalar(ScalarEvent event) {
        String text = event.getValue();
        String tag = event.getTag();
        if (tag == null) {
            return event.isPlain() ? YamlScalars.resolve(text) : text;
        }
        String type = tag.startsWith(TAGS) ? tag.substring(TAGS.length()) : "";
        Object value = YamlScalars.resolve(text);
        return switch (type) {
            case "null" -> checked(value == null, value, event);
            case "bool" -> checked(value instanceof Boolean, value, event);
            case "int" -> checked(value instanceof Long, value, event);
            case "float" ->
                checked(value instanceof Number, value instanceof Long n ? (Object) n.doubleValue() : value, event);
            case "binary" -> binary(event);
            default -> text;
        };
    }

    private @Nullable Object checked(boolean fitsTag, @Nullable Object value, ScalarEvent event) {
        if (!fitsTag) {
            throw error(event, "the value is not a !!" + event.getTag().substring(TAGS.length()));
        }
        return value;
    }

    private String binary(ScalarEvent event) {
        try {
            return new String(Base64.getDecoder().decode(event.getValue().replace("\n", "")), UTF_8);
        } catch (IllegalArgumentException e) {
            throw error(event, "the !!binary value is not base64");
        }
    }

    private BerthException error(Event event, String cause) {
        return new BerthException(name + ":" + (event.getStartMark().getLine() + 1) + ": " + cause);
    }
}
