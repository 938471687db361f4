package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import java.util.List;
import java.util.Map;

/** A revision's objects as YAML that is safe to keep with a build. */
public final class MaskedManifest {
    private MaskedManifest() {}

    public static String of(List<ReleaseObject> objects, Mask mask) {
        StringBuilder text = new StringBuilder();
        for (ReleaseObject object : objects) {
            text.append(document(object.source(), Yaml.write(masked(mask.conceal(object.body()), mask))));
        }
        return text.toString();
    }

    static String document(String source, String yaml) {
        return "---\n# Source: " + source + "\n" + yaml;
    }

    /** Value by value, because YAML's quoting and folding would break a secret up. */
    static Map<String, Object> masked(Map<String, Object> data, Mask mask) {
        Object masked = Places.rewritten(data, "", (place, scalar) -> {
            String text = Places.textOf(scalar);
            String shown = mask.apply(text);
            return shown.equals(text) ? scalar : shown;
        });
        return Tree.of(masked).map();
    }
}
