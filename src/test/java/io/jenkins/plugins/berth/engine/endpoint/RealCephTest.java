package io.jenkins.plugins.berth.engine.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RealCephTest {
    @TempDir
    private Path folder;

    @Test
    void threeMonitorsReachQuorumAtTheReturnedEndpointsAndCephUsesTheConfiguration() throws IOException {
        Site site = new Site();
        MonEndpoints endpoints = site.expose(site.mons("a", "b", "c")
                .cephVersion(Program.CEPH_MON.run("--version").succeeded()));
        Path conf = Files.writeString(folder.resolve("ceph.conf"), endpoints.cephConf());
        Path keyring = Files.writeString(
                folder.resolve("keyring"), new CephKeyring("client.ci", bootstrap(endpoints)).fileContent());

        ProcessBuilder ceph = Program.CEPH.command("--connect-timeout=100", "status", "--format=json");
        // The variables that withMonEndpoint sets.
        ceph.environment()
                .putAll(Map.of(
                        "CEPH_CONF", conf.toString(), "CEPH_KEYRING", keyring.toString(), "CEPH_ARGS", "--id ci"));

        try (Daemons daemons = new Daemons()) {
            for (MonEndpoint mon : endpoints.mons()) {
                Outcome.of(monitor(
                                mon,
                                conf,
                                "--mkfs",
                                "--monmap=" + folder.resolve("monmap"),
                                "--keyring=" + folder.resolve("mon.keyring")))
                        .succeeded();
            }
            for (MonEndpoint mon : endpoints.mons()) {
                daemons.start(monitor(mon, conf, "-d"), folder.resolve(mon.id() + ".log"));
            }

            List<String> quorum = Eventually.value(
                    "all monitors to be in quorum",
                    () -> {
                        daemons.requireAlive();
                        String status = Outcome.of(ceph).succeeded();
                        return Tree.of(Json.readMap(status, "ceph status"), "quorum_names")
                                .strings();
                    },
                    names -> names.size() == 3);

            assertThat(quorum).containsExactlyInAnyOrder("a", "b", "c");
        }
    }

    /** Writes the monitors' first map and keyring, and returns the client's key. */
    private String bootstrap(MonEndpoints endpoints) {
        List<Object> map = new ArrayList<>(List.of("--create", "--fsid", UUID.randomUUID(), folder.resolve("monmap")));
        endpoints.mons().forEach(mon -> map.addAll(List.of("--addv", mon.id(), mon.endpoint())));
        Program.MONMAPTOOL.run(map.toArray()).succeeded();
        Path keys = folder.resolve("mon.keyring");
        Program.CEPH_AUTHTOOL
                .run(keys, "--create-keyring", "--gen-key", "--name=mon.", "--cap", "mon", "allow *")
                .succeeded();
        Program.CEPH_AUTHTOOL
                .run(keys, "--gen-key", "--name=client.ci", "--cap", "mon", "allow *")
                .succeeded();
        return Program.CEPH_AUTHTOOL
                .run(keys, "--print-key", "--name=client.ci")
                .succeeded();
    }

    private ProcessBuilder monitor(MonEndpoint mon, Path conf, String... more) {
        ProcessBuilder command = Program.CEPH_MON.command(
                "--conf=" + conf,
                "--id=" + mon.id(),
                "--mon-data=" + folder.resolve(mon.id()),
                "--run-dir=" + folder,
                "--log-file=/dev/null",
                "--mon-cluster-log-file=/dev/null",
                "--mon-data-avail-crit=0",
                "--mon-probe-timeout=0.5");
        command.command().addAll(List.of(more));
        return command;
    }
}
