package io.jenkins.plugins.berth.cli.operator.internal.cache;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApiPathTest {
    @ParameterizedTest
    @CsvSource({
        "/api/v1/pods, v1, '', pods, '', ''",
        "/api/v1/namespaces, v1, '', namespaces, '', ''",
        "/api/v1/namespaces/prod, v1, '', namespaces, prod, ''",
        "/api/v1/namespaces/prod/status, v1, '', namespaces, prod, status",
        "/api/v1/namespaces/prod/secrets/, v1, prod, secrets, '', ''",
        "/apis/apps/v1/namespaces/prod/deployments/web/scale, apps/v1, prod, deployments, web, scale",
        "/apis/rbac.authorization.k8s.io/v1/clusterroles/a:b, rbac.authorization.k8s.io/v1, '', clusterroles, a:b, ''",
    })
    void findsWhatAPathPointsAt(
            String path, String apiVersion, String namespace, String plural, String name, String sub) {
        assertThat(ApiPath.of(path)).contains(new ApiPath(apiVersion, namespace, plural, name, sub));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/version", "/api/v1", "/apis/apps/v1", "/apis/apps/v1/", "/openapi/v3/api/v1"})
    void discoveryPointsAtNoObject(String path) {
        assertThat(ApiPath.of(path)).isEmpty();
    }
}
