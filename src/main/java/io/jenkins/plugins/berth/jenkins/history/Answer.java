package io.jenkins.plugins.berth.jenkins.history;

import hudson.Util;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.history.Comparison;
import io.jenkins.plugins.berth.engine.release.history.DiffView;
import io.jenkins.plugins.berth.engine.release.history.Row;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.kohsuke.stapler.ForwardToView;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.Stapler;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.StaplerResponse2;

/**
 * A diff that somebody asked for: a page or, by the parameter {@code format}, {@code json} or {@code text}.
 *
 * @param facts what else the page or the JSON says
 */
record Answer(ReleaseDiff diff, Map<String, Object> facts) {
    /** Works out an answer. A {@link BerthException} is shown to the user. */
    interface Question {
        Answer ask() throws IOException;
    }

    static Answer of(Comparison comparison) {
        return new Answer(
                comparison.diff(),
                Map.of("before", comparison.from(), "after", comparison.to(), "saved", comparison.saved()));
    }

    static HttpResponse of(ReleasePage page, String view, Question question) throws IOException {
        Answer answer;
        try {
            answer = question.ask();
        } catch (BerthException e) {
            return problem(page, e);
        }
        return switch (format()) {
            case "json" -> Responses.json(StaplerResponse2.SC_OK, answer.data());
            case "text" -> Responses.text(answer.diff.text());
            default -> new ForwardToView(page, view).with(answer.facts).with("changes", DiffView.of(answer.diff));
        };
    }

    static HttpResponse problem(ReleasePage page, BerthException problem) {
        if (!format().isEmpty()) {
            return Responses.json(StaplerResponse2.SC_CONFLICT, Map.of("problem", problem.getMessage()));
        }
        return new HttpResponse() {
            @Override
            public void generateResponse(StaplerRequest2 request, StaplerResponse2 response, Object node)
                    throws IOException, ServletException {
                response.setStatus(StaplerResponse2.SC_CONFLICT);
                new ForwardToView(page, "problem")
                        .with("problem", problem.getMessage())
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
