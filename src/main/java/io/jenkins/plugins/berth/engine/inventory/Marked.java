package io.jenkins.plugins.berth.engine.inventory;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Text that Ansible treats specially, held the way {@code ansible-inventory} prints it: a map of one marker key. */
enum Marked {
    VAULT("!vault", "__ansible_vault"),
    UNSAFE("!unsafe", "__ansible_unsafe");

    private final String yamlTag;
    private final String key;

    Marked(String yamlTag, String key) {
        this.yamlTag = yamlTag;
        this.key = key;
    }

    String yamlTag() {
        return yamlTag;
    }

    Map<String, Object> mark(String text) {
        return Map.of(key, text);
    }

    Optional<String> textOf(@Nullable Object value) {
        return value instanceof Map<?, ?> map && map.size() == 1 && map.get(key) instanceof String text
                ? Optional.of(text)
                : Optional.empty();
    }
}
