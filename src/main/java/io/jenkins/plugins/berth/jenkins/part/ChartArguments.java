package io.jenkins.plugins.berth.jenkins.part;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.cloudbees.plugins.credentials.common.UsernamePasswordCredentials;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.BuildCredentials;
import io.jenkins.plugins.berth.jenkins.cluster.CredentialsMenu;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Consumer;
import org.jenkinsci.plugins.plaincredentials.FileCredentials;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The part of a step that says where a chart is. */
@Restricted(NoExternalUse.class)
public final class ChartArguments {

    public static final Argument<String> CHART = Argument.text("chart", "Chart").required();
    public static final Argument<String> REPOSITORY = Argument.text("repository", "Repository address");
    public static final Argument<String> VERSION = Argument.text("version", "Chart version");
    public static final Argument<String> CREDENTIALS = CredentialsMenu.argument(
            "repositoryCredentialsId", "Repository credentials", UsernamePasswordCredentials.class);
    public static final Argument<Boolean> PASS_CREDENTIALS =
            Argument.flag("passCredentials", "Pass the credentials to other hosts");
    public static final Argument<String> CA_FILE = Argument.text("repositoryCaFile", "Certificate authority file");
    public static final Argument<String> CERT_FILE = Argument.text("repositoryCertFile", "Client certificate file");
    public static final Argument<String> KEY_FILE = Argument.text("repositoryKeyFile", "Client key file");
    public static final Argument<Boolean> INSECURE =
            Argument.flag("insecureSkipTlsVerify", "Do not verify the repository's certificate");
    public static final Argument<Boolean> PLAIN_HTTP = Argument.flag("plainHttp", "Reach OCI registries without TLS");

    public static final Argument<Boolean> VERIFY = Argument.flag("verify", "Require a signature");
    public static final Argument<String> KEYRING = Argument.text("keyring", "Keyring file");
    public static final Argument<String> KEYRING_CREDENTIALS = CredentialsMenu.argument(
            "keyringCredentialsId", "Keyring credentials", FileCredentials.class, StringCredentials.class);

    public static final Form VERIFY_FORM = Form.of().fold("Signature", VERIFY, KEYRING, KEYRING_CREDENTIALS);

    public static final Form FORM = Form.of(CHART)
            .fold(
                    "Chart repository",
                    REPOSITORY,
                    VERSION,
                    CREDENTIALS,
                    PASS_CREDENTIALS,
                    CA_FILE,
                    CERT_FILE,
                    KEY_FILE,
                    INSECURE,
                    PLAIN_HTTP)
            .then(VERIFY_FORM);

    private ChartArguments() {}

    /** The mask is given the password of the repository. */
    public static ChartRequest request(Build build, Consumer<String> mask) {
        return request(build.get(CHART), build.get(REPOSITORY), build.get(VERSION), build, mask);
    }

    /** For a reference that says all by itself, and is reached as the step's arguments say. */
    public static ChartRequest requestOf(String reference, Build build, Consumer<String> mask) {
        return request(reference, "", "", build, mask);
    }

    private static ChartRequest request(
            String reference, String address, String version, Build build, Consumer<String> mask) {
        String host = address.isEmpty() && reference.contains("://") ? reference : address;
        ChartRequest.Builder request =
                reaching(build, reference, host, mask).repository(address).version(version);
        // Whoever names a keyring means it to be used.
        if (build.get(VERIFY) || !build.get(KEYRING).isEmpty()) {
            request.verify(build.get(KEYRING));
        }
        keys(build, KEYRING_CREDENTIALS).ifPresent(request::verify);
        return request.build();
    }

    /** OpenPGP keys from a secret file, which may be binary, or from a secret text. */
    public static Optional<byte[]> keys(Build build, Argument<String> credentials) {
        return BuildCredentials.find(build, credentials, "").map(found -> {
            if (found instanceof StringCredentials text) {
                return text.getSecret().getPlainText().getBytes(UTF_8);
            }
            if (!(found instanceof FileCredentials file)) {
                throw BuildCredentials.wrongKind(found, "a secret file or a secret text");
            }
            try (InputStream content = file.getContent()) {
                return content.readAllBytes();
            } catch (IOException e) {
                throw new BerthException("cannot read the credentials \"" + found.getId() + "\"", e);
            }
        });
    }

    /**
     * A request with only the arguments that say how to reach a server.
     *
     * @param host what the credentials' domain must allow; may be empty
     */
    public static ChartRequest.Builder reaching(Build build, String reference, String host, Consumer<String> mask) {
        ChartRequest.Builder request = ChartRequest.builder(reference)
                .caFile(build.get(CA_FILE))
                .clientCertificate(build.get(CERT_FILE), build.get(KEY_FILE))
                .passCredentials(build.get(PASS_CREDENTIALS))
                .insecureSkipTlsVerify(build.get(INSECURE))
                .plainHttp(build.get(PLAIN_HTTP));
        BuildCredentials.find(build, CREDENTIALS, host).ifPresent(found -> {
            if (!(found instanceof UsernamePasswordCredentials login)) {
                throw BuildCredentials.wrongKind(found, "a username with password");
            }
            String password = login.getPassword().getPlainText();
            request.credentials(login.getUsername(), password);
            mask.accept(password);
        });
        return request;
    }
}
