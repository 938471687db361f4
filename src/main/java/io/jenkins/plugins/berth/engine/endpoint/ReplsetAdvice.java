package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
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
