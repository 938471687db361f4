package io.jenkins.plugins.berth.jenkins.history;

import hudson.Util;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.history.Comparison;
import io.jenkins.plugins.berth.engine.release.history.DiffView;
import io.jenkins.plugins.berth.engine.release.history.Row;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kohsuke.stapler.ForwardToView;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.Stapler;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.StaplerResponse2;

/**
 * What somebody asked for: a page or, by the parameter {@code format}, {@code json} or {@code text}.
 *
 * @param view of the page that was asked; one that starts with a dot is an address to go to instead
 * @param facts what else the page and the JSON say
 * @param shown what only the page says
 */
record Answer(String view, ReleaseDiff diff, Map<String, Object> facts, Map<String, Object> shown) {
    private static final String HERE = ".";

    /** Leads back to the page, in any format. */
    static final Answer DONE = new Answer(HERE, ReleaseDiff.NONE, Map.of(), Map.of());

    /** For a question whose result is stored, and has a page of its own. */
    static Answer at(String relativeAddress, ReleaseDiff diff) {
        return new Answer("./" + relativeAddress, diff, Map.of(), Map.of());
    }

    static Answer of(Comparison comparison) {
        Map<String, Object> facts = new HashMap<>(Map.of(
                "before",
                comparison.from(),
                "after",
                comparison.to(),
                "saved",
                comparison.saved(),
                "showsSecrets",
                comparison.showsSecrets()));
        Map<String, Object> shown =
                new HashMap<>(Map.of("summary", Comparison.factsOf(comparison.from(), comparison.to())));
        List<FieldChange> values = comparison.values();
        if (values != null) {
            facts.put("values", values.stream().map(DiffView::plain).toList());
            shown.put("valueChanges", DiffView.ofFields(values));
        }
        return new Answer("comparison", comparison.diff(), facts, shown);
    }

    /** Whether a program is asking. */
    static boolean isWantedAsData() {
        return !format().isEmpty();
    }

    boolean isAnAddress() {
        return view.startsWith(".");
    }

    HttpResponse from(AskingPage page) {
        if (view.equals(HERE)) {
            return HttpResponses.redirectToDot();
        }
        return switch (format()) {
            case "json" -> Responses.json(StaplerResponse2.SC_OK, data());
            case "text" -> Responses.text(diff.text());
            default ->
                isAnAddress()
                        ? HttpResponses.redirectTo(view)
                        : new ForwardToView(page, view).with(facts).with(shown).with("changes", DiffView.of(diff));
        };
    }

    static HttpResponse problem(AskingPage page, BerthException problem, Map<String, Object> shown) {
        String message = problem.failure().wordedFor(Face.FORM);
        if (isWantedAsData()) {
            return Responses.json(StaplerResponse2.SC_CONFLICT, Map.of("problem", message));
        }
        return new HttpResponse() {
            @Override
            public void generateResponse(StaplerRequest2 request, StaplerResponse2 response, Object node)
                    throws IOException, ServletException {
                response.setStatus(StaplerResponse2.SC_CONFLICT);
                new ForwardToView(page, "problem")
                        .with(shown)
                        .with("problem", message)
                        .generateResponse(request, response, node);
            }
        };
    }

    private Map<String, Object> data() {
        Map<String, Object> data = new HashMap<>(DiffView.plain(diff));
        facts.forEach((name, fact) ->
                data.put(name, fact instanceof Row row ? row.entry().id() : fact));
        return data;
    }

    private static String format() {
        return Util.fixNull(Stapler.getCurrentRequest2().getParameter("format"));
    }
}
