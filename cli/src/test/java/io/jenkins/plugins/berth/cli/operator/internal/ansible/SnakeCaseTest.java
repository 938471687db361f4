package io.jenkins.plugins.berth.cli.operator.internal.ansible;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnakeCaseTest {
    @ParameterizedTest
    @CsvSource({
        "memoryLimit, memory_limit",
        "already_snake, already_snake",
        "with-dash, with_dash",
        "s3Bucket, s3_bucket",
        "k8sVersion, k8s_version",
        "x509v3, x_509_v3",
        "useTLS, use_tls",
        "caCERTFile, ca_cert_file",
        "xY, xy",
        "loadBalancerIP, load_balancer_ip",
        "externalIPs, external_ips",
        "proxyURLPrefix, proxy_url_prefix",
        "HTTPPort, http_port",
        "IP, __ip",
        "Replicas, _replicas",
        "app.kubernetes.io/part-of, app.kubernetes.io/part_of",
        "price$1URLs, price$1_urls",
        "'', ''",
    })
    void spellsKeysAsAnsibleOperatorDoes(String key, String variable) {
        assertThat(SnakeCase.of(key)).isEqualTo(variable);
    }
}
