package io.jenkins.plugins.berth.jenkins.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.htmlunit.WebRequest;
import org.htmlunit.WebResponse;
import org.htmlunit.html.DomNode;
import org.htmlunit.html.HtmlPage;
import org.jvnet.hudson.test.JenkinsRule;

/** Somebody who uses Jenkins' pages and remote API, with no script running. */
final class Visitor {
    private final TestJenkins j;
    private final JenkinsRule.WebClient client;

    Visitor(TestJenkins j) {
        this.j = j;
        client = j.browser();
    }

    Visitor(TestJenkins j, String user) {
        this(j);
        client.withBasicCredentials(user);
    }

    WebResponse get(String address) throws IOException {
        return client.loadWebResponse(new WebRequest(new URL(j.getURL(), address)));
    }

    WebResponse post(String address, Map<String, String> form) throws IOException {
        if (client.getCookieManager().getCookies().isEmpty()) {
            get("whoAmI/api/json");
        }
        return j.post(client, address, form);
    }

    HtmlPage open(String address) throws IOException {
        return page(get(address));
    }

    HtmlPage page(WebResponse response) throws IOException {
        assertThat(response.getStatusCode()).as(response.getContentAsString()).isEqualTo(200);
        return (HtmlPage) client.loadWebResponseInto(response, client.getCurrentWindow());
    }

    Tree api(String address) throws IOException {
        return json(get(address));
    }

    static Tree json(WebResponse response) {
        return Tree.of(Json.readMap(response.getContentAsString(), "the answer"));
    }

    /** The text of each element that the selector finds, with one space wherever an element begins or ends. */
    static List<String> texts(HtmlPage page, String selector) {
        return page.querySelectorAll(selector).stream().map(Visitor::textOf).toList();
    }

    private static String textOf(DomNode node) {
        if (!node.hasChildNodes()) {
            return node.getTextContent().strip();
        }
        return node.getChildNodes().stream()
                .map(Visitor::textOf)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" "));
    }
}
