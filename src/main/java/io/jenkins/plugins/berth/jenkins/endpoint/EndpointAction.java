package io.jenkins.plugins.berth.jenkins.endpoint;

import hudson.model.InvisibleAction;
import hudson.model.Run;
import io.jenkins.plugins.berth.engine.endpoint.MonEndpoint;
import io.jenkins.plugins.berth.engine.endpoint.MonEndpoints;
import io.jenkins.plugins.berth.engine.endpoint.ReplsetEndpoint;
import io.jenkins.plugins.berth.engine.endpoint.ServiceChange;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** What one step found, on the build's page and in the remote API. It never holds a login. */
@ExportedBean(defaultVisibility = 2)
@Restricted(NoExternalUse.class)
public final class EndpointAction extends InvisibleAction {
    private final String operationId;
    private final String title;
    private final String namespace;
    private final String address;
    private final LinkedHashMap<String, String> services = new LinkedHashMap<>();

    private EndpointAction(Build build, String title, String namespace, String address, List<ServiceChange> changes) {
        this.operationId = build.operationId();
        this.title = title;
        this.namespace = namespace;
        this.address = address;
        changes.forEach(change -> services.put(change.service(), change.action().toString()));
    }

    static void record(Build build, ReplsetEndpoint endpoint) throws IOException {
        new EndpointAction(build, titleOf(endpoint), endpoint.namespace(), endpoint.uri(), endpoint.services())
                .addTo(build.run());
    }

    static String titleOf(ReplsetEndpoint endpoint) {
        return endpoint.options().isEmpty()
                ? "MongoDB sharded cluster " + endpoint.cluster()
                : "MongoDB replica set " + endpoint.replset() + " of cluster " + endpoint.cluster();
    }

    static void record(Build build, MonEndpoints endpoints) throws IOException {
        String title = "Ceph monitors "
                + endpoints.mons().stream().map(MonEndpoint::id).collect(Collectors.joining(", "));
        new EndpointAction(build, title, endpoints.namespace(), endpoints.monHost(), endpoints.services())
                .addTo(build.run());
    }

    /** A step that is resumed may have recorded its result already. */
    private void addTo(Run<?, ?> run) throws IOException {
        if (run.getActions(EndpointAction.class).stream().noneMatch(other -> other.operationId.equals(operationId))) {
            run.addAction(this);
            run.save();
        }
    }

    @Exported
    public String getTitle() {
        return title;
    }

    @Exported
    public String getNamespace() {
        return namespace;
    }

    /** The URI, or the value of {@code mon_host}. */
    @Exported
    public String getAddress() {
        return address;
    }

    /** What was done to each Service, by its name. */
    @Exported
    public Map<String, String> getServices() {
        return Collections.unmodifiableMap(services);
    }
}
