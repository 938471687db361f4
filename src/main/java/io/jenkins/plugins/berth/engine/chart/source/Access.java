package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.engine.chart.web.Tls;
import io.jenkins.plugins.berth.engine.chart.web.Web;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How to reach a server, as the request or an entry of repositories.yaml gives it. An unset file is empty. */
record Access(
        @Nullable Credentials credentials,
        boolean passCredentials,
        String caFile,
        String certificateFile,
        String keyFile,
        boolean insecure,
        boolean plainHttp)
        implements Serializable {

    /** The same for a host that the credentials were not given for. */
    Access forOtherHost() {
        return passCredentials ? this : new Access(null, false, caFile, certificateFile, keyFile, insecure, plainHttp);
    }

    /** Fills what is unset here from a repository's entry. Credentials keep their own permission to be passed on. */
    Access orElse(Access entry) {
        boolean identified = !certificateFile.isEmpty() || !keyFile.isEmpty();
        return new Access(
                credentials != null ? credentials : entry.credentials,
                credentials != null ? passCredentials : entry.passCredentials,
                caFile.isEmpty() ? entry.caFile : caFile,
                identified ? certificateFile : entry.certificateFile,
                identified ? keyFile : entry.keyFile,
                insecure || entry.insecure,
                plainHttp);
    }

    Tls tls(Path folder) {
        return new Tls(file(folder, caFile), file(folder, certificateFile), file(folder, keyFile), insecure);
    }

    Map<String, String> authorization() {
        return credentials == null ? Map.of() : Map.of(Web.AUTHORIZATION, credentials.basic());
    }

    private static @Nullable Path file(Path folder, String name) {
        return name.isEmpty() ? null : folder.resolve(name);
    }
}
