package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import java.net.URI;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of {@code oci://host/repository:tag@digest}. The tag and the digest may be empty. */
record OciReference(String host, String repository, String tag, String digest) {
    private static final Pattern FORM = Pattern.compile(
            "oci://([^/@?#]+)/([a-z0-9][a-z0-9._/-]*)(?::(\\w[\\w.+-]{0,127}))?(?:@(sha256:[0-9a-f]{64}))?");

    static boolean isOci(String text) {
        return text.startsWith("oci://");
    }

    static OciReference parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || parts.group(2).contains("..")) {
            throw new BerthException(Urls.shown(text)
                    + " is not of the form oci://host/name[:tag][@sha256:digest], with a name in lower case");
        }
        return new OciReference(
                parts.group(1),
                parts.group(2),
                Objects.requireNonNullElse(parts.group(3), ""),
                Objects.requireNonNullElse(parts.group(4), ""));
    }

    URI registry(Access access) {
        return registry(host, access);
    }

    static URI registry(String host, Access access) {
        return Urls.parse((access.plainHttp() ? "http://" : "https://")
                + (host.equals("docker.io") ? "registry-1.docker.io" : host) + "/");
    }

    @Override
    public String toString() {
        return "oci://" + host + "/" + repository;
    }
}
