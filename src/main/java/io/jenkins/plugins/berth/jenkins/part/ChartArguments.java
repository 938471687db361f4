package io.jenkins.plugins.berth.jenkins.part;

import com.cloudbees.plugins.credentials.common.UsernamePasswordCredentials;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.BuildCredentials;
import io.jenkins.plugins.berth.jenkins.cluster.CredentialsMenu;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.util.function.Consumer;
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
                    PLAIN_HTTP);

    private ChartArguments() {}

    /** @param mask is given the repository's password */
    public static ChartRequest request(Build build, Consumer<String> mask) {
        String reference = build.get(CHART);
        String address = build.get(REPOSITORY);
        ChartRequest.Builder request = ChartRequest.builder(reference)
                .repository(address)
                .version(build.get(VERSION))
                .caFile(build.get(CA_FILE))
                .clientCertificate(build.get(CERT_FILE), build.get(KEY_FILE))
                .passCredentials(build.get(PASS_CREDENTIALS))
                .insecureSkipTlsVerify(build.get(INSECURE))
                .plainHttp(build.get(PLAIN_HTTP));
        String host = address.isEmpty() && reference.contains("://") ? reference : address;
        BuildCredentials.find(build, CREDENTIALS, host).ifPresent(found -> {
            if (!(found instanceof UsernamePasswordCredentials login)) {
                throw BuildCredentials.wrongKind(found, "a username with password");
            }
            String password = login.getPassword().getPlainText();
            request.credentials(login.getUsername(), password);
            mask.accept(password);
        });
        return request.build();
    }
}
