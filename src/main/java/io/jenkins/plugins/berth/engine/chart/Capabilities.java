package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a chart may know of its cluster, as {@code .Capabilities}.
 *
 * @param kubeVersion as the server gives it, such as {@code v1.34.3-gke.100}
 * @param comparedVersion what a chart's {@code kubeVersion} range is checked against
 * @param apiVersions each {@code group/version} and, from a real cluster, each {@code group/version/Kind}
 */
public record Capabilities(
        String kubeVersion, String comparedVersion, String major, String minor, List<String> apiVersions) {
    /** The version of Helm whose output Berth matches. */
    public static final String HELM_VERSION = "v4.2.0";

    /** What Helm 4.2.0 assumes when it has no cluster to ask. */
    public static final Capabilities DEFAULT = ofCluster("v1.36.0", "1", "36", builtInApiVersions());

    public Capabilities {
        apiVersions = List.copyOf(apiVersions);
    }

    /** From a server's {@code /version} and its discovery. */
    public static Capabilities ofCluster(String gitVersion, String major, String minor, List<String> apiVersions) {
        return new Capabilities(gitVersion, gitVersion, major, minor, apiVersions);
    }

    /** As --kube-version does. Only the version's numbers count against a chart's {@code kubeVersion}. */
    public Capabilities withKubeVersion(String version) {
        String bare = version.startsWith("v") ? version.substring(1) : version;
        int end = 0;
        while (end < bare.length() && "0123456789.".indexOf(bare.charAt(end)) >= 0) {
            end++;
        }
        List<String> numbers = new ArrayList<>();
        for (String digits : bare.substring(0, end).split("\\.", -1)) {
            if (digits.isEmpty() || digits.length() > 18) {
                break;
            }
            numbers.add(Long.toString(Long.parseLong(digits)));
        }
        if (numbers.size() < 2 || !bare.startsWith(numbers.get(0) + ".")) {
            throw new BerthException("\"" + version + "\" is not a Kubernetes version such as 1.34.0");
        }
        return new Capabilities(
                "v" + bare, "v" + String.join(".", numbers), numbers.get(0), numbers.get(1), apiVersions);
    }

    /** As --api-versions does: these come on top of those already there. */
    public Capabilities withApiVersions(List<String> more) {
        List<String> all = new ArrayList<>(apiVersions);
        all.addAll(more);
        return new Capabilities(kubeVersion, comparedVersion, major, minor, all);
    }

    private static List<String> builtInApiVersions() {
        String groups =
                """
                admissionregistration.k8s.io v1 v1alpha1 v1beta1
                internal.apiserver.k8s.io v1alpha1
                apps v1 v1beta1 v1beta2
                authentication.k8s.io v1 v1alpha1 v1beta1
                authorization.k8s.io v1 v1beta1
                autoscaling v1 v2
                batch v1 v1beta1
                certificates.k8s.io v1 v1beta1 v1alpha1
                coordination.k8s.io v1alpha2 v1beta1 v1
                discovery.k8s.io v1 v1beta1
                events.k8s.io v1 v1beta1
                extensions v1beta1
                flowcontrol.apiserver.k8s.io v1 v1beta1 v1beta2 v1beta3
                networking.k8s.io v1 v1beta1
                node.k8s.io v1 v1alpha1 v1beta1
                policy v1 v1beta1
                rbac.authorization.k8s.io v1 v1beta1 v1alpha1
                resource.k8s.io v1 v1beta2 v1beta1 v1alpha3
                scheduling.k8s.io v1alpha2 v1beta1 v1
                storage.k8s.io v1beta1 v1 v1alpha1
                storagemigration.k8s.io v1beta1
                apiextensions.k8s.io v1beta1 v1""";
        List<String> apiVersions = new ArrayList<>(List.of("v1"));
        for (String line : groups.split("\n", -1)) {
            String[] words = line.split(" ", -1);
            for (int i = 1; i < words.length; i++) {
                apiVersions.add(words[0] + "/" + words[i]);
            }
        }
        return apiVersions;
    }
}
