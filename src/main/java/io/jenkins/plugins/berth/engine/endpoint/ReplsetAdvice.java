package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.stream.Stream;

/** Warns of what leaves a run successful but its addresses useless, or an option without effect. */
record ReplsetAdvice(ReplsetRequest request, Events events) {
    void on(Membership membership) {
        if (membership.isGuessed()) {
            events.warning("the members are the pods that exist now, and no Service is removed: give the number of"
                    + " members, or permission to get StatefulSets");
        }
        membership.pods().forEach(this::onPod);
        Stream.concat(request.nodePorts.keySet().stream(), request.memberAnnotations.keySet().stream())
                .filter(pod -> !membership.pods().containsKey(PodName.parse(pod)))
                .distinct()
                .sorted()
                .forEach(pod -> events.warning("there are settings for " + pod + ", which is not a member"));
    }

    /** A driver asks the first member for the others' names, and from then on uses only those. */
    void onRegisteredNames(PerconaResource resource, Membership membership, boolean operated) {
        boolean named = membership.pods().keySet().stream()
                .allMatch(pod -> resource.addressOf(pod, request.port).isPresent());
        if (!request.isExternal() || resource.registersServices() || named) {
            return;
        }
        String remedy = "set clusterServiceDNSMode: External, or splitHorizons for every member of " + request.replset;
        if (resource.exists()) {
            events.warning("this URI works only inside the cluster: " + resource + " has the DNS mode "
                    + resource.mode() + ", so its members send drivers on to their internal names; " + remedy);
        } else if (operated) {
            events.warning(resource + " cannot be read; for this URI to work outside the cluster, " + remedy);
        }
    }

    void onLeftovers(List<Service> members) {
        List<String> open = members.stream()
                .filter(service -> Service.isExternal(service.type()) && !service.isBeingDeleted())
                .map(service -> service.name() + " (" + service.type()
                        + service.ingress().map(host -> " " + host).orElse("") + ")")
                .toList();
        if (!open.isEmpty()) {
            events.warning(
                    "the database can still be reached from outside, through Services of an earlier run: "
                            + String.join(", ", open),
                    Remedy.of("delete them with {}", UserOption.PRUNE));
        }
    }

    private void onPod(PodName name, Tree pod) {
        if (request.type.isEmpty()) {
            if (!pod.at("spec", "subdomain").string().equals(request.headlessName())) {
                events.warning("the name of pod " + name + " will not resolve, since its StatefulSet's serviceName is"
                        + " not " + request.headlessName());
            }
        } else if (!pod.at("metadata", "labels", PerconaConventions.POD_NAME).exists()) {
            events.warning("pod " + name + " lacks the label " + PerconaConventions.POD_NAME
                    + ", so its Service does not select it");
        }
    }
}
