package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Helmfile's {@code -l}: terms such as {@code tier=web,name!=shop}, all of which must hold. */
public final class Selector {
    private static final Pattern TERM = Pattern.compile("([\\w./+-]+)(!?=)([\\w./+-]+)");

    private record Term(String key, boolean equal, String value) {}

    private final String text;
    private final List<Term> terms = new ArrayList<>();

    public Selector(String text) {
        this.text = text;
        for (String part : text.split(",", -1)) {
            Matcher term = TERM.matcher(part.strip());
            if (!term.matches()) {
                throw new BerthException("\"" + text + "\" is not a selector such as tier=web,name!=shop");
            }
            terms.add(new Term(term.group(1), term.group(2).equals("="), term.group(3)));
        }
    }

    boolean matches(Map<String, String> labels) {
        return terms.stream().allMatch(term -> term.value.equals(labels.get(term.key)) == term.equal);
    }

    /** Whether the two ask for different values of one label. */
    boolean contradicts(Selector other) {
        return terms.stream().anyMatch(own -> other.terms.stream()
                .anyMatch(
                        term -> own.equal && term.equal && own.key.equals(term.key) && !own.value.equals(term.value)));
    }

    @Override
    public String toString() {
        return text;
    }
}
