package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.cli.Table;
import io.jenkins.plugins.berth.engine.claim.Login;
import io.jenkins.plugins.berth.engine.inventory.AnsibleConfig;
import io.jenkins.plugins.berth.engine.inventory.Host;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "list", aliases = "ls", description = "List the hosts that match a pattern, in Ansible's order.")
final class ListHostsCommand extends BerthCommand {
    @Parameters(arity = "0..1", paramLabel = "PATTERN", description = "An Ansible host pattern; all by default.")
    private String pattern = "all";

    @Mixin
    private InventoryOptions inventory;

    @Mixin
    private OutputOptions output;

    @Mixin
    private ClusterOptions cluster;

    @Override
    protected int run() {
        List<Host> hosts = inventory
                .read(cluster, environment(), in(), events())
                .inventory()
                .select(pattern, events());
        output.print(out(), () -> table(hosts), () -> {
            Map<String, Object> variables = new LinkedHashMap<>();
            hosts.forEach(host -> variables.put(host.name(), printable(host.variables())));
            return variables;
        });
        return 0;
    }

    private String table(List<Host> hosts) {
        Login login = Login.as(null).withDefaults(AnsibleConfig.of(Path.of(""), environment(), events()));
        Table table = new Table().row("HOST", "ADDRESS", "PORT", "USER", "GROUPS");
        for (Host host : hosts) {
            table.row(
                    host.name(),
                    shown(host.address().orElse("")),
                    shown(login.portOn(host).orElse(host.port())),
                    shown(login.userOn(host).orElse("")),
                    String.join(",", host.groups()));
        }
        return table.toString();
    }

    /** A vaulted value has several lines, of which the first says what it is. */
    private static String shown(String setting) {
        return setting.lines().findFirst().orElse("");
    }

    /** JSON has only text for keys and no word for infinity, and 1.0 must not be printed as the integer 1. */
    private static @Nullable Object printable(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> named = new LinkedHashMap<>();
            map.forEach((key, item) -> named.put(key.toString(), printable(item)));
            return named;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(ListHostsCommand::printable).toList();
        }
        if (value instanceof Double number) {
            return Double.isFinite(number) ? BigDecimal.valueOf(number) : number.toString();
        }
        return value;
    }
}
