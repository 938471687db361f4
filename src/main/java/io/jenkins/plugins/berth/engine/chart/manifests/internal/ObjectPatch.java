package io.jenkins.plugins.berth.engine.chart.manifests.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.zjsonpatch.CompatibilityFlags;
import io.fabric8.zjsonpatch.JsonPatch;
import io.fabric8.zjsonpatch.JsonPatchException;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.PostRenderer;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A strategic merge patch or a JSON patch, and the objects that it is for. */
public final class ObjectPatch implements PostRenderer {
    private final String place;
    private final PatchTarget target;
    private final Object body;
    private final Consumer<String> unmatched;

    ObjectPatch(String place, PatchTarget target, Object body) {
        this(place, target, body, message -> {
            throw new BerthException(message);
        });
        if (!(body instanceof Map) && !(body instanceof List)) {
            throw new BerthException(place + ": a patch is part of an object, or a list of JSON patch operations");
        }
    }

    private ObjectPatch(String place, PatchTarget target, Object body, Consumer<String> unmatched) {
        this.place = place;
        this.target = target;
        this.body = body;
        this.unmatched = unmatched;
    }

    /** The same, but matching no object is a warning instead of an error. */
    public ObjectPatch optional(Events events) {
        return new ObjectPatch(place, target, body, events::warning);
    }

    @Override
    public List<Map<String, Object>> apply(List<Map<String, Object>> objects) {
        if (objects.stream().noneMatch(target::matches)) {
            unmatched.accept(place + ": no object matches the patch's target " + target);
        }
        List<Map<String, Object>> patched = new ArrayList<>();
        for (Map<String, Object> object : objects) {
            if (!target.matches(object)) {
                patched.add(object);
            } else if (body instanceof List<?> operations) {
                patched.add(withOperations(object, operations));
            } else {
                StrategicMerge.apply(object, Tree.of(body).map(), place).ifPresent(patched::add);
            }
        }
        return patched;
    }

    private Map<String, Object> withOperations(Map<String, Object> object, List<?> operations) {
        ObjectMapper mapper = new ObjectMapper();
        JsonNode json = mapper.valueToTree(object);
        for (Object operation : operations) {
            try {
                json = JsonPatch.apply(
                        mapper.valueToTree(Collections.singletonList(operation)),
                        json,
                        EnumSet.of(
                                CompatibilityFlags.ALLOW_MISSING_TARGET_OBJECT_ON_REPLACE,
                                CompatibilityFlags.FORBID_REMOVE_MISSING_OBJECT));
            } catch (JsonPatchException | IllegalArgumentException e) {
                // The library's message may quote the object, which may be a Secret.
                throw new BerthException(
                        place + ": the operation \"" + Tree.of(operation, "op").text() + "\" on "
                                + Tree.of(operation, "path").text() + " does not apply to "
                                + Tree.of(object, "kind").text()
                                + " " + Tree.of(object, "metadata", "name").text());
            }
        }
        return Json.readMap(json.toString(), place);
    }
}
