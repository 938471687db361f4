package io.jenkins.plugins.berth.jenkins.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The objects of a namespace as JSON. Helm's records name the namespace too, so they are kept unpacked. */
final class SavedNamespace {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> COLLECTIONS = List.of(
            "/api/v1/namespaces/%s/configmaps?labelSelector=app.kubernetes.io/managed-by=Helm",
            "/api/v1/namespaces/%s/secrets",
            "/api/v1/namespaces/%s/pods?labelSelector=hook",
            "/apis/coordination.k8s.io/v1/namespaces/%s/leases");

    private SavedNamespace() {}

    static String save(String namespace, String placeholder) throws IOException {
        ArrayNode objects = JSON.createArrayNode();
        for (String collection : COLLECTIONS) {
            JsonNode list = JSON.readTree(TestCluster.shared().client().raw(collection.formatted(namespace)));
            for (JsonNode item : list.get("items")) {
                ObjectNode object = objects.addObject()
                        .put("apiVersion", list.get("apiVersion").asText())
                        .put("kind", list.get("kind").asText().replace("List", ""))
                        .setAll((ObjectNode) item);
                object.remove("status");
                object.withObject("/metadata").remove(List.of("uid", "resourceVersion", "creationTimestamp"));
                if (object.get("spec") instanceof ObjectNode spec) {
                    spec.remove("nodeName");
                }
                if (object.get("data") instanceof ObjectNode data && data.has("release")) {
                    data.put("release", unpack(data.get("release").asText()));
                }
            }
        }
        return objects.toPrettyString().replace(namespace, placeholder) + "\n";
    }

    static void restore(String saved, String placeholder, String namespace) throws IOException {
        KubernetesClient client = TestCluster.shared().client();
        for (JsonNode object : JSON.readTree(saved.replace(placeholder, namespace))) {
            if (object.get("data") instanceof ObjectNode data && data.has("release")) {
                data.put("release", pack(data.get("release").asText()));
            }
            HasMetadata created = client.resource(object.toString()).create();
            // Creating made this client the manager of every field.
            Map<String, ?> managers = Map.of("metadata", Map.of("managedFields", object.at("/metadata/managedFields")));
            client.resource(created).patch(PatchContext.of(PatchType.JSON_MERGE), JSON.writeValueAsString(managers));
        }
    }

    private static String unpack(String record) throws IOException {
        byte[] packed = Base64.getDecoder().decode(Base64.getDecoder().decode(record));
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static String pack(String release) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(release.getBytes(UTF_8));
        }
        return Base64.getEncoder().encodeToString(Base64.getEncoder().encode(packed.toByteArray()));
    }
}
