package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.template.ExponentListener;
import io.jenkins.plugins.berth.engine.template.internal.value.TemplateSource;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Printer;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Notes floats that become text in exponent form, and reports those whose text is still there in the output. */
final class ExponentTracker {
    private static final int MAX_NOTED = 100;

    private final @Nullable ExponentListener listener;
    private final Map<String, Use> uses = new LinkedHashMap<>();

    private record Use(Double number, String text, TemplateSource source, int offset) {}

    ExponentTracker(@Nullable ExponentListener listener) {
        this.listener = listener;
    }

    /** {@code result} is the text that was made from {@code value}, among other things. */
    void note(@Nullable Object value, String result, TemplateSource source, int offset) {
        if (listener != null && value instanceof Double number && uses.size() < MAX_NOTED) {
            double size = Math.abs(number);
            if (Double.isFinite(size) && (size >= 1e6 || (size < 1e-4 && size > 0))) {
                String text = Printer.text(number);
                if (result.contains(text)) {
                    uses.putIfAbsent(source.name + ':' + offset + ':' + text, new Use(number, text, source, offset));
                }
            }
        }
    }

    void report(String output) {
        if (listener == null || uses.isEmpty()) {
            return;
        }
        for (Use use : uses.values()) {
            if (output.contains(use.text)
                    || output.contains(Base64.getEncoder().encodeToString(ByteStrings.encode(use.text)))) {
                listener.printed(use.number, use.text, use.source.location(use.offset));
            }
        }
        uses.clear();
    }
}
