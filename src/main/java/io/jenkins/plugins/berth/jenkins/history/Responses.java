package io.jenkins.plugins.berth.jenkins.history;

import io.jenkins.plugins.berth.engine.format.Json;
import java.io.IOException;
import java.util.Map;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.StaplerResponse2;

/** Answers that are not pages. */
final class Responses {
    private Responses() {}

    static HttpResponse text(String text) {
        return of(StaplerResponse2.SC_OK, "text/plain", text);
    }

    static HttpResponse json(int status, Map<String, Object> data) {
        return of(status, "application/json", Json.write(data));
    }

    private static HttpResponse of(int status, String type, String body) {
        return new HttpResponse() {
            @Override
            public void generateResponse(StaplerRequest2 request, StaplerResponse2 response, Object node)
                    throws IOException {
                response.setStatus(status);
                response.setContentType(type + ";charset=UTF-8");
                response.setHeader("X-Content-Type-Options", "nosniff");
                response.getWriter().print(body);
            }
        };
    }
}
