package io.jenkins.plugins.berth.engine.release.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A manifest as it has to be sent for the cluster to end up with what the chart means. */
public final class StoredForm {
    // Base64 of a line break: what charts put where an empty bundle would be refused.
    private static final String BLANK_BUNDLE = "Cg==";
    private static final Pattern HOLDS_CERTIFICATES =
            Pattern.compile("Secret|\\w+WebhookConfiguration|APIService|CustomResourceDefinition");

    private StoredForm() {}

    /** The live object is empty if there is none. */
    public static Map<String, Object> of(ObjectId id, Map<String, Object> manifest, Map<String, Object> live) {
        Map<String, Object> body = Kind.SECRET.is(id) ? withEncodedTexts(manifest) : manifest;
        // The programs that fill in certificates go by all sorts of names. Elsewhere a blank may be meant.
        boolean certificates = HOLDS_CERTIFICATES.matcher(id.kind()).matches();
        List<FieldSet> controllers = FieldManager.of(live).stream()
                .filter(manager -> !manager.isHelm() && manager.subresource().isEmpty())
                .filter(manager -> certificates ? !manager.isKubectl() : !manager.isEditor())
                .map(FieldManager::fields)
                .toList();
        return controllers.isEmpty() ? body : withoutFilledBlanks(body, Tree.of(live), controllers);
    }

    /** The server keeps no owner for what it copies from {@code stringData}, so a dropped key would stay for ever. */
    private static Map<String, Object> withEncodedTexts(Map<String, Object> secret) {
        Map<String, Object> texts = Tree.of(secret, "stringData").map();
        // Anything but text is left for the server to refuse.
        if (texts.isEmpty() || !texts.values().stream().allMatch(text -> text == null || text instanceof String)) {
            return secret;
        }
        Map<String, Object> data = new LinkedHashMap<>(Tree.of(secret, "data").map());
        Tree.of(texts)
                .stringMap()
                .forEach((key, text) -> data.put(key, Base64.getEncoder().encodeToString(text.getBytes(UTF_8))));
        return MapEdits.with(MapEdits.without(secret, "stringData"), data, "data");
    }

    /** Leaves out each field that the chart leaves empty and a controller has filled in. */
    private static Map<String, Object> withoutFilledBlanks(
            Map<String, Object> wanted, Tree live, List<FieldSet> owners) {
        Map<String, Object> kept = new LinkedHashMap<>(wanted);
        for (String key : wanted.keySet()) {
            Tree value = Tree.of(wanted, key);
            List<FieldSet> inner = owners.stream()
                    .map(set -> set.field(key))
                    .filter(FieldSet::exists)
                    .toList();
            if (inner.isEmpty()) {
                continue;
            }
            if (isBlank(key, value) && !isBlank(key, live.at(key))) {
                kept.remove(key);
            } else if (value.value() instanceof Map) {
                kept.put(key, withoutFilledBlanks(value.map(), live.at(key), inner));
            } else if (value.value() instanceof List) {
                kept.put(key, itemsWithoutFilledBlanks(key, value, live.at(key), inner));
            }
        }
        return kept;
    }

    private static List<Object> itemsWithoutFilledBlanks(String field, Tree wanted, Tree live, List<FieldSet> owners) {
        List<Object> items = new ArrayList<>(wanted.list());
        for (int index = 0; index < items.size(); index++) {
            Tree item = new Tree(items.get(index));
            List<FieldSet> inner = owners.stream()
                    .map(set -> set.item(item))
                    .filter(FieldSet::exists)
                    .toList();
            if (!inner.isEmpty()) {
                items.set(
                        index, withoutFilledBlanks(item.map(), ListItems.counterpart(field, item, index, live), inner));
            }
        }
        return items;
    }

    private static boolean isBlank(String key, Tree place) {
        Object value = place.value();
        return value == null
                || value.equals("")
                || value.equals(List.of())
                || value.equals(Map.of())
                || (key.equals("caBundle") && value.equals(BLANK_BUNDLE));
    }
}
