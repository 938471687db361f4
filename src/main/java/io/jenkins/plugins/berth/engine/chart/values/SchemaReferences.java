package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Rewrites a schema so that it refers to nothing outside itself. */
final class SchemaReferences {
    /** The address that Helm gives a schema, against which relative references resolve. */
    static final String ROOT = "file:///values.schema.json";

    /** The address of a schema that accepts every value. */
    static final String ANYTHING = "urn:berth:anything";

    private static final Set<String> DATA = Set.of("const", "enum", "default", "examples");
    private static final Set<String> NAMED_SCHEMAS =
            Set.of("properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas");

    private record Reference(Map<String, Object> holder, String document) {}

    private final Set<String> documents = new HashSet<>();
    private final List<Reference> references = new ArrayList<>();

    private final String idKeyword;

    private SchemaReferences(String idKeyword) {
        this.idKeyword = idKeyword;
    }

    /** Points each reference to a URL at {@link #ANYTHING}, and returns those URLs. */
    static Set<String> confine(@Nullable Object schema, String idKeyword, String name) {
        SchemaReferences found = new SchemaReferences(idKeyword);
        found.documents.add(document(ROOT, ROOT));
        found.visit(schema, ROOT);
        Set<String> unfollowed = new TreeSet<>();
        for (Reference reference : found.references) {
            if (found.documents.contains(reference.document())) {
                continue;
            }
            if (!Urls.isHttp(reference.document()) && !reference.document().startsWith("urn:")) {
                throw new BerthException(name + ": $ref \"" + reference.holder().get("$ref")
                        + "\" leaves the schema, which may not read files; copy that part into $defs");
            }
            unfollowed.add(reference.document());
            reference.holder().put("$ref", ANYTHING);
        }
        return unfollowed;
    }

    private void visit(@Nullable Object node, String outerBase) {
        for (Object item : Tree.of(node).list()) {
            visit(item, outerBase);
        }
        Map<String, Object> schema = Tree.of(node).map();
        // The draft is chosen already, and the validator would download one that it does not know.
        schema.remove("$schema");
        String base = document(outerBase, Tree.of(node, idKeyword).string());
        // Later drafts ignore draft 4's spelling, but the validator refuses it.
        schema.remove(idKeyword.equals("id") ? "$id" : "id");
        documents.add(base);
        if (schema.get("$ref") instanceof String target && !target.startsWith("#")) {
            references.add(new Reference(schema, document(base, target)));
        }
        for (Map.Entry<String, Object> keyword : schema.entrySet()) {
            if (NAMED_SCHEMAS.contains(keyword.getKey())) {
                visit(new ArrayList<>(Tree.of(keyword.getValue()).map().values()), base);
            } else if (!DATA.contains(keyword.getKey())) {
                visit(keyword.getValue(), base);
            }
        }
    }

    private static String document(String base, String reference) {
        int fragment = reference.indexOf('#');
        String address = fragment < 0 ? reference : reference.substring(0, fragment);
        if (address.isEmpty()) {
            return base;
        }
        try {
            return new URI(base).resolve(new URI(address)).toString().replace("file:///", "file:/");
        } catch (URISyntaxException e) {
            return address;
        }
    }
}
