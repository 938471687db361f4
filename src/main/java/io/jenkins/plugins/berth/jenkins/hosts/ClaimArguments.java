package io.jenkins.plugins.berth.jenkins.hosts;

import com.cloudbees.jenkins.plugins.sshcredentials.SSHUserPrivateKey;
import com.cloudbees.plugins.credentials.common.StandardCredentials;
import hudson.Util;
import hudson.util.Secret;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.claim.Login;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.BuildCredentials;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.cluster.CredentialsMenu;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jenkinsci.plugins.plaincredentials.FileCredentials;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.jspecify.annotations.Nullable;

/** The arguments of a claim. */
final class ClaimArguments {

    static final String ALL_HOSTS = "all";

    private static final Argument<String> INVENTORY = Argument.text("inventory", "Inventory file or folder");
    static final Argument<String> TEXT = Argument.document("inventoryText", "Inventory text");
    private static final Argument<String> SECRET = CredentialsMenu.argument(
            "inventoryCredentialsId", "Inventory in credentials", FileCredentials.class, StringCredentials.class);
    private static final Argument<String> FROM = Argument.text("inventoryFrom", "Inventory in the cluster");
    private static final List<Argument<String>> SOURCES = List.of(INVENTORY, TEXT, SECRET, FROM);

    private static final Argument<String> HOSTS = Argument.text("hosts", "Host pattern")
            .neverEmpty()
            .byDefault(ALL_HOSTS)
            .accepting(value -> value instanceof Collection<?> ? String.join(",", Argument.strings(value)) : value);
    private static final Argument<Integer> COUNT =
            Argument.number("count", "Number of hosts", 1).neverEmpty().byDefault(1);
    private static final Argument<Boolean> ALL = Argument.flag("all", "Claim every matching host");
    private static final Argument<Integer> BATCH =
            Argument.number("batch", "Hosts at a time", 1).neverEmpty().onlyInPipelines();
    private static final Argument<Duration> TIMEOUT = Argument.duration("timeout", "Longest wait");
    private static final Argument<String> SSH_KEY = CredentialsMenu.argument(
                    "sshCredentialsId", "SSH key", SSHUserPrivateKey.class)
            .neverEmpty();
    private static final Argument<String> USER = Argument.text("user", "User");
    private static final Argument<String> POOL = Argument.text("pool", "Pool").neverEmpty();
    private static final Argument<Duration> LEASE = Argument.duration("leaseDuration", "Lease duration");

    static final Form FORM = Form.of(INVENTORY)
            .fold("Other inventories", TEXT, SECRET, FROM)
            .then(HOSTS, COUNT, ALL, BATCH, TIMEOUT, SSH_KEY)
            .fold("Advanced", USER, POOL, LEASE)
            .then(ClusterArguments.FORM);

    private ClaimArguments() {}

    /**
     * Resolves the arguments, with their variables and credentials, for one attempt.
     *
     * @param hiddenText the text of the inventory, if that was taken out of the step
     */
    static ClaimOrder order(Build build, @Nullable String hiddenText) throws IOException, InterruptedException {
        if (SOURCES.stream().filter(source -> build.find(source).isPresent()).count() + (hiddenText == null ? 0 : 1)
                > 1) {
            throw new BerthException(oneSource(build));
        }
        if (build.get(ALL) ? build.get(COUNT) != 1 : build.find(BATCH).isPresent()) {
            String all = build.arguments().nameOf(ALL);
            throw new BerthException(
                    build.get(ALL)
                            ? "give " + all + " or " + build.arguments().nameOf(COUNT) + ", not both"
                            : build.arguments().nameOf(BATCH) + " needs " + all);
        }
        ClaimOrder.Place place = null;
        if (!ClusterArguments.choice(build).isEmpty()
                || build.find(ClusterArguments.NAMESPACE).isPresent()
                || build.find(FROM).isPresent()) {
            Connection connection = ClusterArguments.connection(build);
            place = new ClaimOrder.Place(
                    connection, ClusterArguments.namespace(build, connection), ClusterArguments.choice(build));
        }
        return new ClaimOrder(
                source(build, place, hiddenText),
                build.get(HOSTS),
                login(build),
                place,
                build.find(POOL).orElse(ClaimRequest.DEFAULT_POOL),
                build.get(COUNT),
                build.get(ALL) ? build.find(BATCH).orElse(Integer.MAX_VALUE) : null,
                build.isOnController(),
                build.find(TIMEOUT).orElse(null),
                build.find(LEASE).orElse(Duration.ofMinutes(5)));
    }

    private static String oneSource(Build build) {
        List<String> names = SOURCES.stream().map(build.arguments()::nameOf).toList();
        return "give one of " + String.join(", ", names.subList(0, 3)) + " and " + names.get(3);
    }

    private static InventorySource source(Build build, ClaimOrder.@Nullable Place place, @Nullable String hiddenText)
            throws IOException {
        if (hiddenText != null || build.find(TEXT).isPresent()) {
            return new InventorySource.Text(
                    build.arguments().nameOf(TEXT), hiddenText == null ? build.get(TEXT) : hiddenText);
        }
        StandardCredentials secret = BuildCredentials.find(build, SECRET, "").orElse(null);
        if (secret != null) {
            return new InventorySource.Text(
                    "credentials \"" + build.get(SECRET) + "\"", BuildCredentials.secretOf(secret));
        }
        if (build.find(FROM).isPresent()) {
            return new InventorySource.InCluster(Objects.requireNonNull(place), build.get(FROM));
        }
        return build.find(INVENTORY).isPresent()
                ? new InventorySource.InFiles(build.get(INVENTORY), build.isOnController())
                : new InventorySource.Configured(oneSource(build), build.isOnController());
    }

    private static Login login(Build build) {
        String name = Util.fixEmpty(build.get(USER));
        StandardCredentials credentials =
                BuildCredentials.find(build, SSH_KEY, "").orElse(null);
        if (credentials == null) {
            return Login.as(name);
        }
        if (!(credentials instanceof SSHUserPrivateKey key)
                || key.getPrivateKeys().isEmpty()) {
            throw BuildCredentials.wrongKind(credentials, "an SSH username with private key");
        }
        return new Login(
                name == null ? key.getUsername() : name,
                key.getPrivateKeys().get(0),
                Secret.toString(key.getPassphrase()));
    }
}
