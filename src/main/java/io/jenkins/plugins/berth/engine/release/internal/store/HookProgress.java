package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How far one hook has come. It can be stored beside a record, as an annotation of its Secret, so that a revision with
 * many hooks is not sent whole for each.
 *
 * @param index the hook's place among the record's hooks
 * @param lastRun in the form of Helm's {@code last_run}
 */
public record HookProgress(String event, int index, Map<String, Object> lastRun) {
    private static final String PREFIX = "hooks.berth.jenkins.io/";
    private static final Pattern KEY = Pattern.compile(Pattern.quote(PREFIX) + "([a-z-]+)\\.(\\d{1,9})");

    /** Takes what the Secret's annotations say into the record, and leaves them out of the Secret. */
    static StoredRevision mergedInto(StoredRevision stored) {
        Map<String, Object> others = new LinkedHashMap<>();
        StoredRevision merged = stored;
        int hooks = stored.hooks().size();
        for (Map.Entry<String, String> annotation :
                Tree.of(stored.secret(), "metadata", "annotations").stringMap().entrySet()) {
            Matcher key = KEY.matcher(annotation.getKey());
            if (key.matches() && Integer.parseInt(key.group(2)) < hooks) {
                Map<String, Object> run = Json.readMap(annotation.getValue(), "annotation " + annotation.getKey());
                merged = merged.withLastRun(key.group(1), Integer.parseInt(key.group(2)), run);
            } else {
                others.put(annotation.getKey(), annotation.getValue());
            }
        }
        return merged.withSecret(MapEdits.with(stored.secret(), others, "metadata", "annotations"));
    }

    String annotationKey() {
        return PREFIX + event + "." + index;
    }

    String annotationValue() {
        return Json.write(lastRun);
    }

    StoredRevision appliedTo(StoredRevision revision) {
        return revision.withLastRun(event, index, lastRun);
    }
}
