package io.jenkins.plugins.berth.jenkins.part;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.Destination;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.StorageVariables;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import io.jenkins.plugins.berth.jenkins.cluster.HelmVariables;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.history.DeployedReleases;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Where a step finds its releases, by its arguments and then by Helm's variables, as {@code sh 'helm ...'} would. */
@Restricted(NoExternalUse.class)
public final class ReleasePlace {
    private final Build build;
    private final Map<String, String> variables;
    private final Connection connection;
    private final Destination destination;

    private ReleasePlace(Build build, Map<String, String> variables, Connection connection)
            throws IOException, InterruptedException {
        this.build = build;
        this.variables = variables;
        this.connection = connection;
        destination = build.onAgent(new FindDestination(connection));
    }

    /** Looks the credentials up, and logs what was chosen and by what. */
    public static ReleasePlace of(Build build) throws IOException, InterruptedException {
        StorageVariables.requireSecrets(build.engineVariables());
        HelmVariables variables = new HelmVariables(build);
        PrintStream log = build.listener().getLogger();
        variables.ignored().forEach((name, reason) -> log.println("Ignoring " + name + ", because " + reason));
        ReleasePlace place = new ReleasePlace(
                build, variables.honoured(), ClusterArguments.choice(build).connectionFor(build, variables));
        log.println(place.description());
        return place;
    }

    /** The cluster as the job's history is to know it. */
    public static ClusterChoice choice(Build build) {
        ClusterChoice given = ClusterArguments.choice(build);
        Map<String, String> variables = new HashMap<>(new HelmVariables(build).honoured());
        variables.replaceAll((name, value) ->
                build.boundSecrets().contains(value) && name.equals(HelmVariables.SERVER) ? name : value);
        return new ClusterChoice(
                given.name(),
                given.credentialsId(),
                variables.getOrDefault(HelmVariables.SERVER, given.serverUrl()),
                given.caCertificate(),
                variables.getOrDefault(HelmVariables.CONTEXT, given.context()));
    }

    /** Connect inside the work that is sent to the agent. */
    public Connection connection() {
        return connection;
    }

    public String namespace() {
        return variables.getOrDefault(HelmVariables.NAMESPACE, namespaceByArguments(destination));
    }

    /** Refuses if a variable takes the job away from a release of that name which it has deployed. */
    public ReleaseId release(String name) throws IOException, InterruptedException {
        ReleaseId release = new ReleaseId(namespace(), name);
        List<String> movers = set(HelmVariables.SERVER, HelmVariables.CONTEXT, HelmVariables.NAMESPACE);
        if (movers.isEmpty() || DeployedReleases.include(build.run().getParent(), choice(build), release)) {
            return release;
        }
        Optional<Destination> before = destinationByArguments();
        if (before.isPresent()) {
            refuseToLeave(before.get(), release);
        }
        return release;
    }

    private void refuseToLeave(Destination before, ReleaseId release) {
        ReleaseId old = new ReleaseId(namespaceByArguments(before), release.name());
        boolean otherCluster = !before.server().equals(destination.server());
        if ((!otherCluster && old.equals(release))
                || !DeployedReleases.include(build.run().getParent(), ClusterArguments.choice(build), old)) {
            return;
        }
        boolean byCluster = otherCluster || !variables.containsKey(HelmVariables.NAMESPACE);
        List<String> movers =
                byCluster ? set(HelmVariables.SERVER, HelmVariables.CONTEXT) : List.of(HelmVariables.NAMESPACE);
        Argument<String> argument = !otherCluster
                ? ClusterArguments.NAMESPACE
                : movers.contains(HelmVariables.SERVER) ? ClusterArguments.KUBE_CLUSTER : ClusterArguments.CONTEXT;
        throw new BerthException("this job deploys " + old + " at " + before.server() + ", but "
                + String.join(" and ", movers) + " would move it to " + release + " at " + destination.server()
                + "; set " + build.arguments().nameOf(argument) + " to say which is meant");
    }

    /** Empty if only the variables name a cluster. */
    private Optional<Destination> destinationByArguments() throws IOException, InterruptedException {
        try {
            return Optional.of(build.onAgent(new FindDestination(ClusterArguments.connection(build))));
        } catch (BerthException noCluster) {
            return Optional.empty();
        }
    }

    private String namespaceByArguments(Destination of) {
        return Stream.of(build.get(ClusterArguments.NAMESPACE), ClusterArguments.namedNamespace(build))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(of.namespace());
    }

    private List<String> set(String... names) {
        return Stream.of(names).filter(variables::containsKey).toList();
    }

    private String description() {
        List<String> choosers = new ArrayList<>(given(
                ClusterArguments.KUBE_CLUSTER,
                ClusterArguments.CREDENTIALS,
                ClusterArguments.SERVER,
                ClusterArguments.CONTEXT));
        choosers.addAll(set(HelmVariables.SERVER, HelmVariables.CONTEXT));
        if (choosers.isEmpty()) {
            choosers.add(build.engineVariables().containsKey("KUBECONFIG") ? "KUBECONFIG" : "the agent's own identity");
        }
        String namespaceChooser = Stream.concat(
                        given(ClusterArguments.NAMESPACE).stream(), set(HelmVariables.NAMESPACE).stream())
                .findFirst()
                .orElse(ClusterArguments.namedNamespace(build).isEmpty() ? "default" : "the named cluster");
        String context = destination.context().isEmpty() ? "" : " (context " + destination.context() + ")";
        return "Cluster " + destination.server() + context + ", by " + String.join(" and ", choosers) + "; namespace "
                + namespace() + ", by " + namespaceChooser;
    }

    private List<String> given(Argument<?>... arguments) {
        return Stream.of(arguments)
                .filter(argument -> build.find(argument).isPresent())
                .map(build.arguments()::nameOf)
                .toList();
    }
}
