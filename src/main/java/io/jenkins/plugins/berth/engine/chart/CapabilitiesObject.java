package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.template.Call;
import io.jenkins.plugins.berth.engine.template.HostObject;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code .Capabilities}, with the Go types that it has in Helm. */
final class CapabilitiesObject implements HostObject {
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    CapabilitiesObject(Capabilities capabilities) {
        fields.put("KubeVersion", new KubeVersion(capabilities));
        fields.put("APIVersions", new ApiVersions(capabilities.apiVersions()));
        fields.put("HelmVersion", new HelmVersion());
    }

    @Override
    public String typeName() {
        return "*common.Capabilities";
    }

    @Override
    public Map<String, @Nullable Object> fields() {
        return fields;
    }

    private static final class KubeVersion implements HostObject {
        private final Capabilities capabilities;
        private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

        KubeVersion(Capabilities capabilities) {
            this.capabilities = capabilities;
            fields.put("Version", capabilities.kubeVersion());
            fields.put("Major", capabilities.major());
            fields.put("Minor", capabilities.minor());
        }

        @Override
        public String typeName() {
            return "common.KubeVersion";
        }

        @Override
        public Map<String, @Nullable Object> fields() {
            return fields;
        }

        @Override
        public @Nullable String parameters(String method) {
            return method.equals("GitVersion") || method.equals("String") ? "" : null;
        }

        @Override
        public Object invoke(String method, Call call) {
            return method.equals("GitVersion") ? capabilities.kubeVersion() : textOfAction();
        }

        @Override
        public String text() {
            return "{" + capabilities.kubeVersion() + " " + capabilities.comparedVersion() + " " + capabilities.major()
                    + " " + capabilities.minor() + "}";
        }

        @Override
        public String textOfAction() {
            return capabilities.comparedVersion();
        }
    }

    private static final class ApiVersions extends AbstractList<Object> implements HostObject {
        private final List<String> versions;

        ApiVersions(List<String> versions) {
            this.versions = versions;
        }

        @Override
        public String typeName() {
            return "common.VersionSet";
        }

        @Override
        public String elementType() {
            return "string";
        }

        @Override
        public @Nullable String parameters(String method) {
            return method.equals("Has") ? "string" : null;
        }

        @Override
        public Object invoke(String method, Call call) {
            return versions.contains(call.string(0));
        }

        @Override
        public Object get(int index) {
            return versions.get(index);
        }

        @Override
        public int size() {
            return versions.size();
        }
    }

    /** Charts read these to learn what their renderer can do, so they describe the Helm that Berth matches. */
    private static final class HelmVersion implements HostObject {
        private static final String[][] FIELD_KEY_VALUE = {
            {"Version", "version", Capabilities.HELM_VERSION},
            {"GitCommit", "git_commit", "06468084e85c244c712834933d25ea232a4c2093"},
            {"GitTreeState", "git_tree_state", "clean"},
            {"GoVersion", "go_version", "go1.26.3"},
            {"KubeClientVersion", "kube_client_version", "v1.36"}
        };

        @Override
        public String typeName() {
            return "version.BuildInfo";
        }

        @Override
        public Map<String, @Nullable Object> fields() {
            return keyedBy(0);
        }

        @Override
        public Object data() {
            return keyedBy(1);
        }

        private static Map<String, @Nullable Object> keyedBy(int column) {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            for (String[] row : FIELD_KEY_VALUE) {
                values.put(row[column], row[2]);
            }
            return values;
        }
    }
}
