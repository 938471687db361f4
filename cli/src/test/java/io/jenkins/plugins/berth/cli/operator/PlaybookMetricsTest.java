package io.jenkins.plugins.berth.cli.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.http.HttpResponse;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.Listeners;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The reports are shaped as the module {@code osdk_metric} sends them: options that were not given are null. */
class PlaybookMetricsTest {
    private final Metrics metrics = new Metrics();
    private final Listeners listeners = new Listeners(Instant.now());
    private final int port = listeners
            .plain(
                    "reports",
                    InetSocketAddress.createUnresolved("127.0.0.1", 0),
                    new PlaybookMetrics(metrics.registry(), Clock.fixed(Instant.ofEpochSecond(90), ZoneOffset.UTC)))
            .actualPort();

    @AfterEach
    void stop() {
        listeners.close();
    }

    @Test
    void eachKindOfMetricIsKept() {
        report("jobs", "'counter': {'increment': true, 'add': null}");
        report("jobs", "'counter': {'increment': null, 'add': 2.5}");
        report("level", "'gauge': {'set': 10.0, 'add': null}");
        report("level", "'gauge': {'set': null, 'decrement': true, 'subtract': 2.0}");
        report("seen", "'gauge': {'set_to_current_time': true}");
        report("sizes", "'histogram': {'observe': 4.0}");
        report("waits", "'summary': {'observe': 6.0}");

        assertThat(new String(metrics.text(), UTF_8).lines())
                .contains("jobs_total 3.5", "level 7.0", "seen 90.0", "sizes_sum 4.0", "waits_sum 6.0");
    }

    @Test
    void aBadReportIsRefusedWithItsReasonAndChangesNothing() {
        report("jobs", "'counter': {'increment': true}");

        assertThat(refusal("jobs", "'gauge': {'set': 5}")).isEqualTo("jobs is already a Counter");
        assertThat(refusal("jobs", "'counter': {'add': -1}")).containsIgnoringCase("negative");
        assertThat(refusal("jobs", "'timer': {}")).contains("counter, gauge, histogram or summary");
        assertThat(refusal("berth_operator_heap_bytes", "'gauge': {'set': 1}")).contains("berth_operator_heap_bytes");
        assertThat(new String(metrics.text(), UTF_8).lines()).contains("jobs_total 1.0");
    }

    private void report(String name, String operation) {
        assertThat(send(name, operation).code()).isEqualTo(200);
    }

    private String refusal(String name, String operation) {
        HttpResponse<String> answer = send(name, operation);
        assertThat(answer.code()).isEqualTo(400);
        return answer.body();
    }

    private HttpResponse<String> send(String name, String operation) {
        String json = "{'name': '" + name + "', 'description': 'From a task.', " + operation + "}";
        return Http.send("POST", "http://127.0.0.1:" + port + "/metrics", "", json.replace('\'', '"'));
    }
}
