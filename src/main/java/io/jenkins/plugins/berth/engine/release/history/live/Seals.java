package io.jenkins.plugins.berth.engine.release.history.live;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The digests of hidden values, each written right after the mask that stands for it. */
final class Seals {
    private static final Pattern SEAL = Pattern.compile("<berth-seal:([0-9a-f]*)>");

    private Seals() {}

    /** A copy of the masked tree, with a seal in each text that hides something of the plain tree. */
    static @Nullable Object added(@Nullable Object masked, @Nullable Object plain) {
        if (masked instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) ->
                    copy.put(key, added(value, plain instanceof Map<?, ?> other ? other.get(key) : null)));
            return copy;
        }
        if (masked instanceof List<?> list) {
            List<?> others = plain instanceof List<?> other && other.size() == list.size() ? other : null;
            return IntStream.range(0, list.size())
                    .<@Nullable Object>mapToObj(at -> added(list.get(at), others == null ? null : others.get(at)))
                    .toList();
        }
        if (masked instanceof String text && plain != null && text.contains(Mask.HIDDEN) && !text.equals(plain)) {
            int end = text.indexOf(Mask.HIDDEN) + Mask.HIDDEN.length();
            return text.substring(0, end) + seal(Digest.of(Json.write(plain))) + text.substring(end);
        }
        return masked;
    }

    static String replaced(String text, UnaryOperator<String> change) {
        return SEAL.matcher(text).replaceAll(found -> seal(change.apply(found.group(1))));
    }

    static String removed(String text) {
        return SEAL.matcher(text).replaceAll("");
    }

    private static String seal(String digest) {
        return "<berth-seal:" + digest + ">";
    }
}
