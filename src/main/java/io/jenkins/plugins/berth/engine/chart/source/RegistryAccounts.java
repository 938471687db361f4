package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import io.jenkins.plugins.berth.engine.chart.repository.HelmPath;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.engine.chart.web.Web;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Logs in to OCI registries and out of them, in the file or the credential helper that Helm uses. */
public final class RegistryAccounts {
    private final Path folder;
    private final Map<String, String> environment;
    private final Path file;

    /** The environment says where Helm's files are, and relative paths start from the folder. */
    public RegistryAccounts(Path folder, Map<String, String> environment) {
        this.folder = folder;
        this.environment = Map.copyOf(environment);
        this.file = folder.resolve(HelmPath.HELM_REGISTRY_CONFIG.required(environment));
    }

    /**
     * Stores the request's credentials, if the registry that its reference names accepts them. A password without a
     * user is an identity token.
     */
    public void login(ChartRequest registry) {
        String host = hostOf(registry.reference());
        Access access = registry.access();
        Credentials given = access.credentials();
        if (given == null || given.password().isEmpty()) {
            throw new BerthException("a login needs a password or a token");
        }
        if (given.username().contains(":")) {
            throw new BerthException("the name of a registry's user cannot hold a colon");
        }
        Credentials login =
                given.username().isEmpty() ? new Credentials(RegistrySession.IDENTITY_TOKEN, given.password()) : given;
        try {
            RegistrySession.ofLogin(
                            OciReference.registry(host, access), new Web(environment, access.tls(folder)), login)
                    .get("", "*/*")
                    .body();
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            throw new BerthException("the login to " + host + " failed: " + e.getMessage(), e);
        }
        String server = RegistryLogins.serverOf(host);
        helperFor(server)
                .ifPresentOrElse(
                        helper -> helper.store(server, login),
                        () -> changeLogins(logins -> logins.put(
                                server,
                                given.username().isEmpty()
                                        ? Map.of("identitytoken", login.password())
                                        : Map.of("auth", login.basic().substring("Basic ".length())))));
    }

    public void logout(String registry) {
        String server = RegistryLogins.serverOf(hostOf(registry));
        helperFor(server)
                .ifPresentOrElse(
                        helper -> helper.erase(server),
                        () -> changeLogins(
                                logins -> logins.keySet().removeIf(key -> RegistryLogins.isKeyOf(key, server))));
    }

    /** Helm 3 took a URL here, and scripts still give one. */
    private static String hostOf(String registry) {
        String host = registry.replaceFirst("^(oci|https?)://", "").replaceFirst("(?s)/.*", "");
        if (!host.matches("[\\w.:\\[\\]-]+")) {
            throw new BerthException("a registry is named by its host, such as registry.example.org:5000");
        }
        return host;
    }

    private Optional<CredentialHelper> helperFor(String server) {
        return CredentialHelper.chosenBy(
                Tree.of(parse(WholeFiles.textIfPresent(file).orElse(""))),
                server,
                CredentialHelper.localPrograms(environment, folder));
    }

    private void changeLogins(Consumer<Map<String, Object>> change) {
        WholeFiles.changeSettings(file, text -> {
            Map<String, Object> settings = parse(text);
            Map<String, Object> logins =
                    new LinkedHashMap<>(Tree.of(settings, "auths").map());
            change.accept(logins);
            settings.put("auths", logins);
            return Json.write(settings, Json.Option.INDENTED, Json.Option.RAW) + "\n";
        });
    }

    private Map<String, Object> parse(String text) {
        return new LinkedHashMap<>(text.isBlank() ? Map.of() : Json.readMap(text, file.toString()));
    }
}
