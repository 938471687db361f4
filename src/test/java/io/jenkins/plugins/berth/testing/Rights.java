package io.jenkins.plugins.berth.testing;

import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What a test's service account may do, such as {@code Rights.to("get,list", "pods", "deployments.apps")}. */
public record Rights(List<PolicyRule> rules) {
    public static final Rights NONE = new Rights(List.of());

    /** Resources are spelled {@code pods}, {@code pods/log} or {@code jobs.batch}; {@code *} is a wildcard. */
    public static Rights to(String verbs, String... resources) {
        return NONE.and(verbs, resources);
    }

    public Rights and(String verbs, String... resources) {
        Stream<PolicyRule> added = Arrays.stream(resources)
                .map(resource -> resource.split("\\.", 2))
                .map(parts -> new PolicyRuleBuilder()
                        .withVerbs(verbs.split(",", -1))
                        .withResources(parts[0])
                        .withApiGroups(parts.length == 2 ? parts[1] : "")
                        .build());
        return new Rights(Stream.concat(rules.stream(), added).toList());
    }
}
