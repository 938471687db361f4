package io.jenkins.plugins.berth.cli.operator.internal.ansible;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.cli.operator.Resources;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ResourceKey;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Automation;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnsibleRunnerTest {
    private static final ResourceKey KEY = new ResourceKey(Kind.of(Resources.WIDGET_API, "Widget"), "shop", "carts");

    @Test
    void aRunThatIsStoppedAsItStartsDoesNothingAndItsFolderGoesWithItsResource(@TempDir Path folder)
            throws IOException {
        Program.ANSIBLE_RUNNER.path();
        Path playbook = Files.writeString(
                folder.resolve("play.yml"),
                "- {hosts: localhost, gather_facts: false, tasks: [{raw: 'touch {{ playbook_dir }}/ran'}]}");
        AnsibleRunner.Run run = new AnsibleRunner.Run(KEY, new Automation.Playbook(playbook), Map.of(), "", 0, 1);
        try (AnsibleRunner ansible = new AnsibleRunner(Map.of("LC_ALL", "C.UTF-8"), "", RunReport.Detail.NOTHING)) {
            assertThatThrownBy(() -> {
                        Thread.currentThread().interrupt();
                        ansible.run(run, Events.NONE);
                    })
                    .isInstanceOf(InterruptedException.class);
            assertThat(folder.resolve("ran")).doesNotExist();

            Path own = ansible.workFolder().resolve("Widget.tests.berth.jenkins.io_v1/shop/carts");
            assertThat(own).isDirectory();
            ansible.forget(KEY);
            assertThat(own).doesNotExist();
        }
    }
}
