package io.jenkins.plugins.berth.cli.release;

import static io.jenkins.plugins.berth.cli.release.Workplace.CHART;
import static io.jenkins.plugins.berth.cli.release.Workplace.SANDBOX;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Rights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each failure is one message that names its cause, and leaves nothing behind. */
class FailureTest {
    private static final Workplace HERE = new Workplace();

    @TempDir
    Path folder;

    @Test
    void aMissingChart() {
        fails(
                "install shop " + folder.resolve("absent"),
                folder.resolve("absent").toString());
    }

    @Test
    void brokenValues() throws IOException {
        Path values = Files.writeString(folder.resolve("prod.yaml"), "greeting: hi\nlimits:\n  a: 1\n b: 2\n");

        fails("install shop CHART -f " + values, "prod.yaml:4:");
    }

    @Test
    void aTemplateThatGivesBrokenYaml() throws IOException {
        fails("install shop " + chartWith("kind: ConfigMap\ndata: a: b\n"), "templates/bad.yaml as rendered:2:");
    }

    @Test
    void aTemplateError() throws IOException {
        fails("upgrade --install shop " + chartWith("\n\nname: {{ .Values.a.b }}\n"), "templates/bad.yaml:3:");
    }

    @Test
    void anUnreachableCluster() {
        try (FaultyProxy proxy = FaultyProxy.to(SANDBOX)) {
            proxy.cut();

            fails(
                    "install shop CHART --kube-apiserver " + proxy.server(),
                    "cannot reach the cluster at " + proxy.server());
        }
    }

    @Test
    void rejectedCredentials() {
        fails("install shop CHART --kube-token wrong", "rejected the credentials");
    }

    @Test
    void aUserWithoutAnyRights() {
        fails("install shop CHART --kube-as-user nobody", "denied: secrets is forbidden: User \"nobody\"");
    }

    @Test
    void aUserWhoMayNotCreateOneOfTheKinds() {
        Workplace own = new Workplace();
        Rights rights = Rights.to("*", "secrets", "configmaps", "leases.coordination.k8s.io")
                .and("get", "deployments.apps");

        Outcome outcome = own.berth("install shop CHART --kubeconfig " + SANDBOX.kubeconfigWith(own.namespace, rights));

        assertThat(outcome.failed())
                .containsOnlyOnce("Error: ")
                .contains("Deployment " + own.namespace + "/shop", "denied");
        own.assertEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            install CHART                               | --generate-name
            install shop CHART -g                       | not several
            install Shop CHART                          | invalid release name
            install shop CHART --wait=soon              | --wait must be
            install shop CHART --dry-run=maybe          | --dry-run must be
            install shop CHART --timeout 5              | --timeout
            install shop CHART --hide-secret            | needs --dry-run
            install shop CHART --post-renderer x        | cannot run x
            install shop CHART --kube-context typo      | context "typo" does not exist
            upgrade shop CHART --force --force-conflicts | not both
            upgrade shop CHART                          | has no deployed releases
            rollback shop                               | release: not found
            rollback shop last                          | 'last'
            uninstall shop                              | release: not found
            status shop                                 | release: not found
            list -o xml                                 | xml
            test shop --filter check                    | --filter must be
            """)
    void aMistakeInTheArguments(String line, String cause) {
        fails(line, cause);
    }

    @Test
    void anotherStorageVariables() {
        assertThat(HERE.terminal
                        .withVariable("HELM_DRIVER", "configmap")
                        .run("install", "shop", CHART)
                        .failed())
                .contains("only in Secrets");
    }

    private Path chartWith(String template) throws IOException {
        Files.copy(CHART.resolve("Chart.yaml"), folder.resolve("Chart.yaml"));
        Files.writeString(Files.createDirectory(folder.resolve("templates")).resolve("bad.yaml"), template);
        return folder;
    }

    private static void fails(String line, String cause) {
        Outcome outcome = HERE.berth(line);

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err())
                .startsWith("Error: ")
                .containsOnlyOnce("Error: ")
                .contains(cause)
                .doesNotContain("Exception");
        assertThat(HERE.berth("list -q").succeeded()).isEmpty();
        assertThat(HERE.greeting("shop")).isNull();
    }

    @Test
    void aFirstInstallThatFailsIsNotCalledAnUpgrade() {
        Workplace fresh = new Workplace();
        String invalid = "upgrade --install shop CHART --labels x=in_valid!";

        assertThat(fresh.berth(invalid).failed()).contains("Error: INSTALLATION FAILED");
        assertThat(fresh.berth("upgrade --install shop ./nowhere").failed())
                .contains("Error: ")
                .doesNotContain("UPGRADE FAILED");
        fresh.berth("install shop CHART").succeeded();
        assertThat(fresh.berth(invalid).failed()).contains("Error: UPGRADE FAILED");
    }
}
