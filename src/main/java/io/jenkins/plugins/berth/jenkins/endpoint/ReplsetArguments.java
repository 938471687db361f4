package io.jenkins.plugins.berth.jenkins.endpoint;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.endpoint.ReplsetRequest;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The arguments that the steps for a MongoDB replica set share. */
final class ReplsetArguments {

    private static final Argument<String> CLUSTER = Argument.text("cluster", "MongoDB cluster")
            .required()
            .checkedBy(name -> ReplsetRequest.of(name, "rs").build());
    private static final Argument<String> REPLSET = Argument.text("replset", "Replica set")
            .required()
            .checkedBy(name -> ReplsetRequest.of("db", name).build());
    private static final Argument<String> TYPE = Argument.menu(
            "type",
            "Service for each member",
            "(none: names inside the cluster)",
            "ClusterIP",
            "NodePort",
            "LoadBalancer");
    private static final Argument<Integer> MEMBERS = Argument.number("members", "Members to wait for", 0);
    /** Also as kubectl takes it: {@code a=b,c=d}. */
    static final Argument<Map<String, String>> SELECTOR = Argument.pairs("selector", "Selector", "label=value")
            .accepting(value -> value instanceof CharSequence ? value.toString().replace(',', '\n') : value)
            .checkedBy(labels -> anyReplset().selector(labels).build());

    private static final Argument<String> DNS_SUFFIX = Argument.text("dnsSuffix", "DNS suffix")
            .checkedBy(suffix -> anyReplset().dnsSuffix(suffix).build());
    private static final Argument<String> TRAFFIC_POLICY =
            Argument.menu("trafficPolicy", "Traffic policy", "(by type)", "Local", "Cluster");
    static final Argument<Map<String, String>> ANNOTATIONS = Argument.pairs("annotations", "Annotations", "key=value");
    static final Argument<Map<String, String>> MEMBER_ANNOTATIONS = Argument.pairs(
                    "memberAnnotations", "Annotations of single members", "pod:key=value")
            .checkedBy(annotations -> anyReplset().memberAnnotations(annotations));
    static final Argument<Map<String, String>> NODE_PORTS = Argument.pairs("nodePorts", "Node ports", "pod=port")
            .checkedBy(ports -> ports.forEach(ReplsetArguments::nodePort));
    static final Argument<List<String>> SOURCE_RANGES = Argument.list("sourceRanges", "Source ranges");
    private static final Argument<Boolean> PUBLISH_NOT_READY = Argument.flag(
                    "publishNotReadyAddresses", "Publish the addresses of pods that are not ready")
            .byDefault(true);
    private static final Argument<Boolean> PRUNE =
            Argument.flag("prune", "Delete the members' Services of earlier runs");
    private static final Argument<Duration> TIMEOUT = Argument.duration("timeout", "Timeout");

    static final Form FORM = Form.of(CLUSTER, REPLSET, TYPE, MEMBERS)
            .then(ClusterArguments.FORM)
            .fold(EndpointStep.SERVICES, EndpointStep.PORT, SELECTOR, DNS_SUFFIX, TRAFFIC_POLICY, ANNOTATIONS)
            .fold(EndpointStep.SERVICES, MEMBER_ANNOTATIONS, NODE_PORTS, SOURCE_RANGES, PUBLISH_NOT_READY)
            .fold(EndpointStep.SERVICES, EndpointStep.IP_FAMILY, PRUNE, TIMEOUT);

    private ReplsetArguments() {}

    static ReplsetRequest.Builder request(Build build) {
        ReplsetRequest.Builder request = ReplsetRequest.of(build.get(CLUSTER), build.get(REPLSET))
                .type(build.get(TYPE))
                .selector(build.get(SELECTOR))
                .dnsSuffix(build.get(DNS_SUFFIX))
                .trafficPolicy(build.get(TRAFFIC_POLICY))
                .annotations(build.get(ANNOTATIONS))
                .memberAnnotations(build.get(MEMBER_ANNOTATIONS))
                .sourceRanges(build.get(SOURCE_RANGES))
                .publishNotReadyAddresses(build.get(PUBLISH_NOT_READY))
                .prune(build.get(PRUNE))
                .ipFamily(build.get(EndpointStep.IP_FAMILY));
        build.get(NODE_PORTS).forEach((pod, number) -> request.nodePort(pod, nodePort(pod, number)));
        build.find(MEMBERS).ifPresent(request::members);
        build.find(EndpointStep.PORT).ifPresent(request::port);
        build.find(TIMEOUT).ifPresent(request::timeout);
        return request;
    }

    private static int nodePort(String pod, String number) {
        if (!number.matches("\\d{1,5}")) {
            throw new BerthException("the node port of " + pod + " must be a number");
        }
        return Integer.parseInt(number);
    }

    private static ReplsetRequest.Builder anyReplset() {
        return ReplsetRequest.of("db", "rs");
    }
}
