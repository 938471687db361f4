package io.jenkins.plugins.berth.jenkins.endpoint;

import io.jenkins.plugins.berth.engine.endpoint.MonRequest;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.util.List;
import java.util.stream.Stream;

/** The arguments that the steps for Ceph monitors share. */
final class MonArguments {

    static final Argument<List<String>> MONS = Argument.list("mons", "Monitors")
            .checkedBy(lines -> MonRequest.of(ids(lines)).build());
    static final Argument<String> CEPH_VERSION = Argument.text("cephVersion", "Ceph version")
            .checkedBy(version -> anyMon().cephVersion(version).build());
    private static final Argument<Boolean> MSGR2_ONLY = Argument.flag("msgr2Only", "Offer only msgr2");
    private static final Argument<String> OWNER = Argument.text("owner", "Owner")
            .checkedBy(owner -> anyMon().owner(owner).build());

    static final Form FORM = Form.of(MONS, CEPH_VERSION)
            .then(ClusterArguments.FORM)
            .fold(
                    EndpointStep.SERVICES,
                    EndpointStep.PORT.labelled("msgr1 port"),
                    MSGR2_ONLY,
                    OWNER,
                    EndpointStep.IP_FAMILY);

    private MonArguments() {}

    static MonRequest.Builder request(Build build) {
        MonRequest.Builder request = MonRequest.of(ids(build.get(MONS)))
                .cephVersion(build.get(CEPH_VERSION))
                .msgr2Only(build.get(MSGR2_ONLY))
                .owner(build.get(OWNER))
                .ipFamily(build.get(EndpointStep.IP_FAMILY));
        build.find(EndpointStep.PORT).ifPresent(request::port);
        return request;
    }

    /** One variable or line may name several monitors. */
    private static List<String> ids(List<String> lines) {
        return Stream.of(String.join(" ", lines).split("[\\s,]+"))
                .filter(id -> !id.isEmpty())
                .toList();
    }

    private static MonRequest.Builder anyMon() {
        return MonRequest.of(List.of("a"));
    }
}
