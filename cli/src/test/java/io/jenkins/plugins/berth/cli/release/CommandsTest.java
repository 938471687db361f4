package io.jenkins.plugins.berth.cli.release;

import static io.jenkins.plugins.berth.cli.release.Workplace.CHART;
import static io.jenkins.plugins.berth.cli.release.Workplace.SANDBOX;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class CommandsTest {
    private final Workplace here = new Workplace();

    @Test
    void planDiffAndDriftTellChangesByTheirExitStatusAndMaskSecrets() {
        here.berth("install shop CHART").succeeded();
        assertThat(here.berth("plan shop CHART --exit-code").succeeded()).endsWith("No changes.\n");
        assertThat(here.berth("drift shop --exit-code").succeeded()).isEqualTo("No changes.\n");

        String change = "shop CHART --set greeting=bye,password=second-password";
        Outcome plan = here.berth("plan --exit-code " + change);
        assertThat(plan.status()).isEqualTo(2);
        assertThat(plan.out())
                .contains("+ data.greeting: bye", "data.password")
                .doesNotContain("second-password", "c2Vjb25k");
        assertThat(here.greeting("shop")).isEqualTo("hello");

        here.berth("upgrade " + change).succeeded();
        assertThat(here.berth("diff shop 1 2 --exit-code").status()).isEqualTo(2);
        assertThat(here.json("diff shop 1 2").at("changes").items())
                .extracting(object -> object.at("fields").list())
                .contains(List.of(Map.of("path", "data.greeting", "before", "hello", "after", "bye")));

        SANDBOX.client()
                .configMaps()
                .inNamespace(here.namespace)
                .withName("shop")
                .delete();
        Outcome drift = here.berth("drift shop --exit-code");
        assertThat(drift.status()).isEqualTo(2);
        assertThat(drift.out()).contains("ConfigMap " + here.namespace + "/shop removed");
    }

    @Test
    void aPlansTokenAppliesOnlyThatPlan() {
        String token =
                here.json("plan shop CHART --set greeting=planned").at("token").string();

        here.berth("upgrade -i shop CHART --set greeting=other --plan " + token).failed();
        assertThat(here.berth("upgrade -i shop CHART --set greeting=planned --plan " + token)
                        .succeeded())
                .startsWith("Release \"shop\" does not exist. Installing it now.\nNAME: shop\n");
        assertThat(here.greeting("shop")).isEqualTo("planned");
    }

    @Test
    void anAtomicUpgradeWithABadImageIsRolledBack() {
        here.berth("install shop CHART --wait").succeeded();

        Outcome outcome =
                here.berth("upgrade shop CHART --atomic --grace-period 0s --set greeting=bad,pod.fail=image-pull");

        assertThat(outcome.failed()).contains("Error: UPGRADE FAILED: ", "cannot pull the image example/shop:3.4");
        assertThat(here.greeting("shop")).isEqualTo("hello");
        assertThat(here.history("shop")).hasSize(3);
        assertThat(here.berth("history shop").succeeded()).hasLineCount(4);
    }

    @Test
    void testPrintsLogsAndFailsWithItsPod() {
        here.berth("install shop CHART").succeeded();
        assertThat(here.berth("test shop --logs").succeeded())
                .contains("Phase:          Succeeded\n", "POD LOGS: shop-check\nchecked the shop\n");

        here.berth("upgrade shop CHART --set check.exit-code=4").succeeded();
        Outcome failure = here.berth("test shop");

        assertThat(failure.failed()).contains("exit code 4");
        assertThat(failure.out()).contains("Phase:          Failed\n");
        here.berth("test shop --filter !name=shop-check").succeeded();
    }

    @Test
    void uninstallTakesSeveralNamesAndSaysWhatItKept() {
        here.berth("install shop CHART --set keep=true").succeeded();
        assertThat(here.json("install -g CHART").at("name").string()).matches("shop-\\d+");
        here.berth("install CHART --name-template {{\"OTHER\"|lower}}").succeeded();
        here.berth("uninstall --dry-run other").succeeded();
        assertThat(here.greeting("other")).isEqualTo("hello");

        assertThat(here.berth("un shop other absent --ignore-not-found --wait").succeeded())
                .isEqualTo(
                        """
                These resources were kept due to the resource policy:
                [ConfigMap] shop

                release "shop" uninstalled
                release "other" uninstalled
                release "absent" uninstalled
                """);
        assertThat(here.greeting("other")).isNull();
        assertThat(here.greeting("shop")).isEqualTo("hello");
    }

    @Test
    void helmsVariablesChooseTheClusterAndFlagsWinOverThem(@TempDir Path folder) throws IOException {
        Terminal terminal = new Terminal()
                .withVariable("HELM_KUBEAPISERVER", SANDBOX.server())
                .withVariable("HELM_KUBETOKEN", SANDBOX.token())
                .withVariable(
                        "HELM_KUBECAFILE", Files.writeString(folder.resolve("ca"), SANDBOX.certificateAuthority()))
                .withVariable("HELM_NAMESPACE", "elsewhere")
                .withVariable("HELM_MAX_HISTORY", 2);

        for (int i = 0; i < 3; i++) {
            terminal.run("-n", here.namespace, "upgrade", "-i", "--server-side", "shop", CHART)
                    .succeeded();
        }

        assertThat(here.history("shop")).containsExactly("2 superseded", "3 deployed");
        assertThat(terminal.run("list", "-A", "--no-headers").succeeded()).contains(here.namespace);
    }

    @Test
    void versionAndAClientDryRunNeedNoCluster() {
        assertThat(here.berth("version").succeeded()).containsPattern("Berth: .+\nHelm: v4.2.0\nKubernetes: v1\\.");
        assertThat(new Terminal().run("version").succeeded()).endsWith("Kubernetes: unknown\n");
        assertThat(new Terminal().run("version", "--short").succeeded()).startsWith("v4.2.0+berth.");
        assertThat(new Terminal().run("version", "--template", "{{.Version}}").succeeded())
                .isEqualTo("v4.2.0");
        assertThat(new Terminal()
                        .run("install", "shop", CHART, "--dry-run=client", "--kube-context=absent")
                        .succeeded())
                .contains("NAMESPACE: default");
    }

    @Test
    void driftOfEveryReleaseAndARollbacksDryRunShowTheirChanges() {
        Workplace fresh = new Workplace();
        fresh.berth("install one CHART --server-side=false").succeeded();
        fresh.berth("install two CHART").succeeded();
        assertThat(fresh.berth("drift --exit-code").succeeded()).isEqualTo("Releases with changes: 0 of 2\n");
        Workplace.SANDBOX
                .client()
                .configMaps()
                .inNamespace(fresh.namespace)
                .withName("one")
                .edit(map -> map.edit().addToData("theirs", "x").build());

        assertThat(fresh.berth("drift --exit-code").status()).isEqualTo(2);
        assertThat(fresh.berth("drift").succeeded())
                .contains("RELEASE: " + fresh.namespace + "/one", "+ data.theirs: x", "1 of 2");
        assertThat(fresh.json("drift")
                        .items()
                        .get(0)
                        .at("changes")
                        .items()
                        .get(0)
                        .at("fields")
                        .items()
                        .get(0)
                        .at("manager")
                        .string())
                .isEqualTo("fabric8-kubernetes-client");
        assertThat(fresh.berth("drift one -A").failed()).contains("not both");

        fresh.berth("upgrade one CHART --force-replace --set greeting=bye").succeeded();
        assertThat(fresh.berth("drift one").succeeded()).isEqualTo("No changes.\n");
        assertThat(fresh.berth("rollback one --dry-run").succeeded()).contains("- data.greeting: bye");
        assertThat(fresh.greeting("one")).isEqualTo("bye");
    }
}
