package io.jenkins.plugins.berth.jenkins.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import hudson.ProxyConfiguration;
import hudson.Util;
import hudson.util.Secret;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Turns what Jenkins knows into the variables that the engine reads, which it looks up by their exact names. */
@Restricted(NoExternalUse.class)
public final class EngineVariables {
    private static final List<String> PROXIES = List.of("HTTPS_PROXY", "HTTP_PROXY", "https_proxy", "http_proxy");

    private EngineVariables() {}

    /** Jenkins' own proxy setting, if it has one. */
    public static Map<String, String> ofJenkinsProxy() {
        ProxyConfiguration proxy = Jenkins.get().getProxy();
        if (proxy == null || Util.fixEmpty(proxy.getName()) == null) {
            return Map.of();
        }
        String user = Util.fixNull(proxy.getUserName());
        String login =
                user.isEmpty() ? "" : encoded(user) + ":" + encoded(Secret.toString(proxy.getSecretPassword())) + "@";
        String url = "http://" + login + proxy.getName() + ":" + proxy.getPort();
        String exempt = Util.fixNull(proxy.getNoProxyHost()).replaceAll("[\\s|]+", ",");
        return Map.of("HTTPS_PROXY", url, "HTTP_PROXY", url, "BERTH_NO_PROXY_PATTERNS", exempt);
    }

    /** On Windows, where case does not matter, {@code Path} and {@code KubeConfig} are also given in capitals. */
    static Map<String, String> onWindows(Map<String, String> variables) {
        HashMap<String, String> all = new HashMap<>(variables);
        variables.forEach((name, value) -> all.putIfAbsent(name.toUpperCase(Locale.ROOT), value));
        return all;
    }

    /** A proxy that the build names wins over Jenkins' own. */
    static Map<String, String> onController(Map<String, String> variables) {
        HashMap<String, String> all = new HashMap<>(variables);
        if (PROXIES.stream().allMatch(name -> all.getOrDefault(name, "").isEmpty())) {
            all.putAll(ofJenkinsProxy());
        }
        return all;
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
